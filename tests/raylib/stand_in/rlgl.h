// See raylib.h beside this file.
#pragma once

#include "raylib.h"

enum { RL_ZERO, RL_ONE, RL_SRC_ALPHA, RL_ONE_MINUS_SRC_ALPHA, RL_DST_COLOR };
enum { RL_TRIANGLES = 4, RL_BLEND_CUSTOM_SEPARATE = 7, RL_FUNC_ADD = 0x8006 };

void rlPushMatrix();
void rlPopMatrix();
void rlLoadIdentity();
void rlTranslatef(float x, float y, float z);
Matrix rlGetMatrixProjection();
Matrix rlGetMatrixModelview();
Matrix rlGetMatrixTransform();
void rlSetMatrixModelview(Matrix view);

void rlSetBlendFactorsSeparate(int source, int target, int sourceAlpha, int targetAlpha, int equation,
                               int alphaEquation);
void rlSetBlendMode(int mode);
unsigned rlGetTextureIdDefault();
void rlSetTexture(unsigned id);

void rlBegin(int mode);
void rlColor4ub(unsigned char r, unsigned char g, unsigned char b, unsigned char a);
void rlTexCoord2f(float u, float v);
void rlVertex2f(float x, float y);
void rlEnd();
void rlDrawRenderBatchActive();

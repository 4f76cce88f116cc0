#include "AnimationState.h"

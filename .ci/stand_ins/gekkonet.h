// Declares the part of GekkoNet that the manual uses, so that its sample compiles where GekkoNet is not installed.
#pragma once

struct GekkoSession;

enum GekkoGameEventType { GekkoAdvanceEvent, GekkoSaveEvent, GekkoLoadEvent };

struct GekkoGameEvent {
    struct Step {
        int frame;
        unsigned char* inputs;
    };
    struct Buffer {
        unsigned char* state;
        unsigned *state_len, *checksum;
    };

    GekkoGameEventType type;
    union {
        Step adv;
        Buffer save, load;
    } data;
};

GekkoGameEvent** gekko_update_session(GekkoSession* session, int* count);

// A stand-in for spine-cpp: the few calls that kineo/spine.hpp makes, over a clock and nothing else.
// With KINEO_SPINE_REFERENCES they return references, as spine-cpp 4.3 does. Without, pointers, as 4.2 does.
#pragma once

#include <cstddef>
#include <deque>
#include <string>
#include <vector>

namespace spine {

#ifdef KINEO_SPINE_REFERENCES
template <class T> T& returned(T& object) {
    return object;
}
#else
template <class T> T* returned(T& object) {
    return &object;
}
#endif

struct String {
    std::string text;

    const char* buffer() const { return text.c_str(); }
    std::size_t length() const { return text.size(); }
};

struct Animation {
    String name;
    float duration = 0;

    const String& getName() { return name; }
};

struct SkeletonData {
    std::vector<Animation*> animations;

    std::vector<Animation*>& getAnimations() { return animations; }
};

struct AnimationStateData {
    SkeletonData skeleton;

    decltype(auto) getSkeletonData() { return returned(skeleton); }
};

struct TrackEntry {
    Animation* animation = nullptr;
    bool loop = false, reverse = false;
    float time = 0, timeScale = 1;

    void setTimeScale(float scale) { timeScale = scale; }
    void setReverse(bool backward) { reverse = backward; }
    bool getLoop() { return loop; }
    float getAnimationStart() { return 0; }
    float getAnimationEnd() { return animation->duration; }
    float getTrackTime() { return time; }
    bool isComplete() { return time >= animation->duration; }
};

struct AnimationState {
    AnimationStateData data;
    std::vector<TrackEntry*> tracks{};
    std::deque<TrackEntry> entries{};

    decltype(auto) getData() { return returned(data); }
    std::vector<TrackEntry*>& getTracks() { return tracks; }

    decltype(auto) setAnimation(std::size_t track, const String& name, bool loop) {
        if (tracks.size() <= track) tracks.resize(track + 1);
        TrackEntry& entry = entries.emplace_back(TrackEntry{.loop = loop});
        for (Animation* animation : data.skeleton.animations) {
            if (animation->name.text == name.text) entry.animation = animation;
        }
        tracks[track] = &entry;
        return returned(entry);
    }

    void clearTrack(std::size_t track) {
        if (track < tracks.size()) tracks[track] = nullptr;
    }

    void update(float seconds) {
        for (TrackEntry* entry : tracks) {
            if (entry != nullptr) entry->time += seconds * entry->timeScale;
        }
    }
};

} // namespace spine

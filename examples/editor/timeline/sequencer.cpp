#include "editor/timeline/sequencer.hpp"

#include "editor/documents/files.hpp"

#include <kineo/timeline/validate.hpp>

namespace kineo::editor {

void Sequencer::catchUp() {
    const bool edited = std::exchange(revision_, document.revision()) != revision_;
    if (!edited && !desk.diskCheckDue) return;
    const Cast saved = castOf(data());
    std::vector<Art> castArt;
    for (const Actor& actor : saved.actors) castArt.push_back(actor.art);
    const bool recast = std::exchange(castArt_, castArt) != castArt;
    const bool newArt = (recast || desk.diskCheckDue) && art.refresh(document, saved);
    if (newArt) {
        for (const auto& [path, file] : art.files()) {
            if (!isImage(path)) desk.pictures.load(file.textures);
        }
    }
    if (edited || newArt) {
        const Cast before = std::exchange(cast, art.dress(document, data(), saved));
        const auto showTheSame = [](const Actor& a, const Actor& b) { return a.art == b.art; };
        if (newArt || !std::ranges::equal(before.actors, cast.actors, showTheSame))
            player.loadRigs(document, cast, art);
        rows = rowsOf(data(), cast);
    }
    // An undo or a reload may have put other items in the places that are selected.
    if (edited && revision_ != ownRevision_) selection = {selection.actor};
    if (selection.actor && !selectedActor()) selection = {};
    if (edited || newArt || shelf_.refresh(desk, document, shelf_.used())) loadPreview();
}

void Sequencer::loadPreview() {
    const auto [clips, images] = player.load(document, cast, art);
    for (const std::string& image : images) desk.pictures.loadImage(image);
    if (clips != shelf_.used() || desk.diskCheckDue) shelf_.refresh(desk, document, clips);
    for (const std::string& ref : clips) {
        if (!ref.empty()) player.loadClip(shelf_.entries().at(ref).clip);
    }
    player.seek(player.time());
    findNotes();
}

void Sequencer::findNotes() {
    std::set<std::string> found;
    for (const Actor& actor : cast.actors) {
        const ArtFile* file = art.fileOf(document, actor.art);
        if (file && !file->problem.empty()) found.insert(labelOf(actor) + ": " + file->problem);
    }
    for (const std::string& ref : shelf_.used()) {
        if (ref.empty() || shelf_.find(ref)) continue;
        const std::string& problem = shelf_.entries().at(ref).problem;
        found.insert(problem.empty() ? "The game must register the clip " + ref + '.' : problem);
    }
    for (const TimelineTrack& any : data().tracks) {
        if (const auto* track = std::get_if<PropertyTrack>(&any)) {
            for (const PropertyChannel& channel : track->channels) {
                if (const std::string property = propertyOf(*track, channel); !player.knows(property))
                    found.insert("The game must bind the property " + property + '.');
            }
        }
        if (const auto* track = std::get_if<AnimFramesTrack>(&any)) {
            for (const TimelineFrame& frame : track->frames) {
                if (!frame.texture.empty() && !desk.pictures.find(textOf(document.fileOf(frame.texture))))
                    found.insert("The game must load the texture " + frame.texture + '.');
            }
        }
        const auto* track = std::get_if<SpriteAnimTrack>(&any);
        const Rig* rig = track ? art.rigOf(document, cast.find(track->childPath)->art) : nullptr;
        if (rig && !track->clip.empty() && indexOfName(rig->clips, track->clip) < 0)
            found.insert("The rig " + rig->name + " has no clip " + track->clip + '.');
    }
    for (const SheetRow& row : rows) {
        const auto isLate = [&](const SheetRow::Entry& entry) { return entry.start > data().duration; };
        if (std::any_of(row.entries.begin(), row.entries.end(), isLate))
            found.insert("What lies past the end is never reached.");
    }
    notes = {found.begin(), found.end()};
}

void Sequencer::edit(const char* label, const Change& change) {
    if (currentGesture() == 0 || currentGesture() != gesture_ || label != gestureLabel_) beforeGesture_ = selection;
    gesture_ = currentGesture();
    gestureLabel_ = label;
    pending_(label, [this, change, before = beforeGesture_](TimelineDef& timeline) {
        TimelineSelection after = before;
        Result<void> result = change(timeline, after);
        if (result) result = validateTimeline(timeline);
        selection = result ? after : before;
        return result;
    });
}

void Sequencer::applyEdits() {
    const bool any = hasPendingEdits();
    pending_.applyTo(document, desk);
    if (any) ownRevision_ = document.revision();
    if (!ImGui::IsAnyItemActive()) gesture_ = 0;
}

Time Sequencer::snapped(Time time) const {
    const double rate = snapping ? cast.fps : 1000;
    return Time::frames(std::llround(time.seconds() * rate), rate);
}

void Sequencer::scrub(Time time) {
    player.setPlaying(false);
    if (std::clamp(time, Time{}, data().duration) != player.time()) player.seek(time);
}

void Sequencer::step(int frames) {
    // From between two frames, a step goes to the nearer one on that side.
    const double now = player.time().seconds() * cast.fps;
    const double from = frames > 0 ? std::floor(now + 1e-3) : std::ceil(now - 1e-3);
    scrub(Time::frames(std::llround(from) + frames, cast.fps));
}

void Sequencer::togglePlaying() {
    if (player.playing())
        holdPlayhead();
    else
        player.setPlaying(true);
}

Time Sequencer::holdPlayhead() {
    if (player.playing()) scrub(snapped(player.time()));
    return player.time();
}

std::string Sequencer::freeActorName(const std::string& wanted) const {
    return freeName(wanted, [&](const std::string& name) { return cast.find(name) != nullptr; });
}

void Sequencer::addActor(const std::string& name, const Art& shown, Vec2 place) {
    const Actor actor{freeActorName(name), shown, {Vec2{std::round(place.x), std::round(place.y)}.withZ()}};
    edit("Add actor", [actor](TimelineDef& timeline, TimelineSelection& selected) {
        selected = {actor.childPath};
        return setActor(timeline, actor);
    });
}

void Sequencer::copyActor(const std::string& childPath) {
    edit("Duplicate actor",
         [childPath, name = freeActorName(childPath)](TimelineDef& timeline, TimelineSelection& selected) {
             selected = {name};
             return duplicateActor(timeline, childPath, name);
         });
}

void Sequencer::updateActor(const char* label, const Actor& actor) {
    edit(label, [actor](TimelineDef& timeline, TimelineSelection&) { return setActor(timeline, actor); });
}

void Sequencer::pose(const char* label, const std::string& childPath, const PropertyValues& values) {
    edit(label, [=, time = holdPlayhead(), keying = autoKey](TimelineDef& timeline, TimelineSelection& selected) {
        return poseActor(timeline, selected, childPath, time, values, keying);
    });
}

void Sequencer::keyAsItIs(const std::string& childPath, const std::vector<std::string>& properties) {
    const Time time = holdPlayhead();
    PropertyValues values;
    for (const std::string& property : properties) {
        const std::optional<LaneId> lane = findProperty(data(), childPath, property);
        const float written = lane ? evaluateChannel(*channelAt(data(), *lane), time) : 0;
        values.push_back({property, player.value(childPath, property).value_or(written)});
    }
    edit("Set key", [=](TimelineDef& timeline, TimelineSelection& selected) {
        return setKeys(timeline, selected, childPath, time, values);
    });
}

void Sequencer::addItemAt(const SheetRow& row, Time time) {
    if (!row.lane) {
        const Actor& actor = *cast.find(row.childPath);
        const std::string own = ArtChoice{.art = actor.art}.trackClip();
        const std::vector<std::string> clips = art.clipsFor(document, actor);
        return playClipAt(row.childPath, time, !own.empty() || clips.empty() ? own : clips.front());
    }
    const TimelineTrack& track = at(data().tracks, row.lane->track);
    const PropertyChannel* channel = channelAt(data(), *row.lane);
    // A lane's first key holds what the actor has, and not 0.
    const std::optional<float> first =
        channel && channel->keyframes.empty()
            ? player.value(row.childPath, propertyOf(std::get<PropertyTrack>(track), *channel))
            : std::nullopt;
    naming = itemsHaveNames(track);
    edit("Add to track", [=, lane = *row.lane](TimelineDef& timeline, TimelineSelection& selected) {
        Result<void> added = addItem(timeline, selected, lane, time);
        return added && first ? changeKey(timeline, {lane, 0}, [&](Keyframe& key) { key.value = *first; }) : added;
    });
}

void Sequencer::playClipAt(const std::string& childPath, Time time, const std::string& clip) {
    edit("Add clip", [=](TimelineDef& timeline, TimelineSelection& selected) {
        return addClip(timeline, selected, childPath, time, clip);
    });
}

void Sequencer::removeRow(const std::string& childPath, std::optional<LaneId> lane) {
    edit(lane ? "Delete track" : "Delete actor", [=](TimelineDef& timeline, TimelineSelection& selected) {
        if (lane) return removeLane(timeline, selected, *lane);
        selected = {};
        return removeActor(timeline, childPath);
    });
}

void Sequencer::focusIfNaming() {
    if (!hasPendingEdits() && !ImGui::IsAnyMouseDown() && std::exchange(naming, false)) ImGui::SetKeyboardFocusHere();
}

void Sequencer::paste(const char* label, CopiedItems copied) {
    copied.part = rebasedTimeline(copied.part, copied.origin, document.origin());
    edit(label, [copied, time = holdPlayhead()](TimelineDef& timeline, TimelineSelection& selected) {
        return pasteItems(timeline, selected, copied, time);
    });
}

std::vector<Command> Sequencer::itemCommands() {
    const bool any = !selection.items.empty();
    const auto copied = [this] { return copyItems(data(), selection.items, document.origin()); };
    const Then copy = [this, copied] {
        desk.copiedItems = copied();
        desk.say("Copied. Ctrl+V pastes at the playhead, onto the selected actor.");
    };
    const Then remove = [this] { edit("Delete", removeItems); };
    const Then cut = [copy, remove] {
        copy();
        remove();
    };
    const Then selectAll = [this] {
        selection = {};
        for (const SheetRow& row : rows) {
            for (const SheetRow::Entry& entry : row.entries) selection.items.insert(entry.id);
        }
    };
    return {
        {"Cut", "Ctrl+X", {Key::X, true}, any, cut},
        {"Copy", "Ctrl+C", {Key::C, true}, any, copy},
        {"Paste at the playhead",
         "Ctrl+V",
         {Key::V, true},
         desk.copiedItems.has_value(),
         [this] { paste("Paste", *desk.copiedItems); }},
        {"Duplicate at the playhead", "Ctrl+D", {Key::D, true}, any, [this, copied] { paste("Duplicate", copied()); }},
        {"Delete", "Delete", {Key::Delete}, any, remove},
        {"Select all", "Ctrl+A", {Key::A, true}, true, selectAll}};
}

} // namespace kineo::editor

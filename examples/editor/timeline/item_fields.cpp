// The inspector's fields for the selected items. They show the first, and a change goes to all of its kind.
#include "editor/documents/files.hpp"
#include "editor/timeline/sequencer.hpp"

namespace kineo::editor {
namespace {

class ItemFields {
public:
    ItemFields(Sequencer& sequencer, ItemId id) : sequencer_{sequencer}, id_{id} {}

    void operator()(const Keyframe& key) const {
        numberRow("Value", key, &Keyframe::value, std::abs(key.value) > 10 ? 1 : 0.01f);
        row("Curve");
        if (ImGui::BeginCombo("##curve", curveNameOf(key).c_str(), ImGuiComboFlags_HeightLargest)) {
            drawCurveMenu(sequencer_);
            ImGui::EndCombo();
        }
        tooltip("The way from this key to the next");
        const std::vector<Keyframe>& keys = channelAt(sequencer_.data(), id_.lane)->keyframes;
        if (id_.index > 0 && usesTangents(at(keys, id_.index - 1)))
            numberRow("Slope in", key, &Keyframe::inTangent, 0.1f);
        if (usesTangents(key)) numberRow("Slope out", key, &Keyframe::outTangent, 0.1f);
    }

    void operator()(const SpriteAnimTrack& track) const {
        const Actor& actor = *sequencer_.cast.find(track.childPath);
        nameRow("Clip", track, &SpriteAnimTrack::clip, sequencer_.art.clipsFor(sequencer_.document, actor));
        row("Speed");
        if (std::optional<double> speed = track.speed; optionalField("##speed", speed, "1", -1e6, 1e6))
            set(&SpriteAnimTrack::speed, speed ? std::optional{static_cast<float>(*speed)} : std::nullopt);
        row("Loop");
        const std::vector<std::string> loops{"as the clip does", "loop", "once"};
        if (const auto chosen = choose("##loop", at(loops, !track.loop ? 0 : *track.loop ? 1 : 2), loops))
            set(&SpriteAnimTrack::loop, *chosen == 0 ? std::nullopt : std::optional{*chosen == 1});
        flagRow("Locked", track, &SpriteAnimTrack::locked);
        tooltip("The clip runs on the timeline's time, so that its speed, pauses and seeks reach it.");
    }

    void operator()(const TimelineFrame& frame) const {
        nameRow("Texture", frame, &TimelineFrame::texture, sequencer_.art.images());
    }

    void operator()(const TimelineRange& /*range*/) const {}

    void operator()(const TimelineSpineClip& clip) const {
        nameRow("Animation", clip, &TimelineSpineClip::animation);
        numberRow("Speed", clip, &TimelineSpineClip::speed, 0.01f);
        flagRow("Loop", clip, &TimelineSpineClip::loop);
    }

    void operator()(const TimelineMarker& marker) const {
        nameRow("Name", marker, &TimelineMarker::name);
        flagRow("Pauses", marker, &TimelineMarker::pauses);
        tooltip("Playback stops here until the game plays on, as for a line of dialogue.");
    }

    void operator()(const TimelineCustomEvent& event) const {
        nameRow("Name", event, &TimelineCustomEvent::name);
        row("Payload");
        if (std::string text = payloadText(event.payload); textField("##payload", text, "JSON, or any text"))
            set(&TimelineCustomEvent::payload, payloadFrom(text));
    }

    void operator()(const TimelineSound& sound) const {
        nameRow("Sound", sound, &TimelineSound::clip);
        numberRow("Volume", sound, &TimelineSound::volume, 0.01f);
    }

private:
    template <class Data, class Value> void set(Value Data::*member, const std::type_identity_t<Value>& value) const {
        changeSelected(sequencer_, [member, value](TimedItem& item) {
            if (auto* data = std::get_if<Data>(&item.data)) data->*member = value;
        });
    }

    static void changeSelected(Sequencer& sequencer, const std::function<void(TimedItem&)>& change) {
        sequencer.edit("Edit", [change](TimelineDef& timeline, TimelineSelection& selection) {
            return changeItems(timeline, selection, change);
        });
    }

    template <class Data> void numberRow(const char* name, const Data& data, float Data::*member, float step) const {
        const IdScope scope{name};
        row(name);
        if (float value = data.*member; dragField("##number", value, step)) set(member, value);
    }

    template <class Data> void flagRow(const char* name, const Data& data, bool Data::*member) const {
        row("");
        if (bool value = data.*member; ImGui::Checkbox(name, &value)) set(member, value);
    }

    template <class Data>
    void nameRow(const char* name, const Data& data, std::string Data::*member,
                 const std::vector<std::string>& suggestions = {}) const {
        row(name);
        sequencer_.focusIfNaming();
        std::string text = data.*member;
        if (suggestions.empty() ? textField("##itemName", text, "", ImGuiInputTextFlags_AutoSelectAll)
                                : suggestingField("itemName", text, "", suggestions))
            set(member, text);
    }

    Sequencer& sequencer_;
    ItemId id_;
};

void drawItemTimes(Sequencer& sequencer, const TimedItem& item) {
    if (!std::holds_alternative<TimelineFrame>(item.data)) {
        row("Time");
        if (Time start = item.start; secondsField("##start", start)) {
            sequencer.edit("Move", [start](TimelineDef& timeline, TimelineSelection& selection) {
                const std::optional<TimedItem> first = itemAt(timeline, *selection.items.begin());
                return moveItems(timeline, selection, start - (first ? first->start : start));
            });
        }
    }
    if (!item.length) return;
    row("Length");
    if (Time length = *item.length; secondsField("##length", length, 0.001)) {
        sequencer.edit("Stretch", [length](TimelineDef& timeline, TimelineSelection& selection) {
            return changeItems(timeline, selection, [&](TimedItem& each) {
                if (each.length) each.length = length;
            });
        });
    }
}

} // namespace

void drawItemFields(Sequencer& sequencer) {
    constexpr const char* titles[] = {"Key", "Clip", "Frame", "Active range", "Spine clip", "Marker", "Event", "Sound"};
    static_assert(std::size(titles) == std::variant_size_v<ItemData>);
    const ItemIds& items = sequencer.selection.items;
    const std::optional<TimedItem> item = itemAt(sequencer.data(), *items.begin());
    if (!item) return;
    const IdScope scope{"item"};
    heading(titles[item->data.index()]);
    if (items.size() > 1) {
        ImGui::SameLine();
        ImGui::TextDisabled("and %d more", count(items) - 1);
    }
    drawItemTimes(sequencer, *item);
    std::visit(ItemFields{sequencer, *items.begin()}, item->data);
}

} // namespace kineo::editor

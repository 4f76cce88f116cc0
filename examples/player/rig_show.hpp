// Plays the clips of the rigs in a DragonBones file.
#pragma once

#include "player/show.hpp"

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>
#include <vector>

namespace player {

class RigShow final : public Show {
public:
    /// The rig with the most bones comes first, since the others are usually parts of it.
    Result<std::vector<std::string>> read(const std::filesystem::path& path) override {
        Result<io::RigSet> set = io::loadRigs(path, options);
        if (!set) return set.error();
        set_ = *std::move(set);
        std::stable_sort(set_.rigs.begin(), set_.rigs.end(),
                         [](const Rig& a, const Rig& b) { return a.bones.size() > b.bones.size(); });
        return set_.warnings;
    }

    void start(Stage& stage) override {
        if (!stage.registry.has<Skeleton>(stage.hero)) {
            stage.registry.emplace<Skeleton>(stage.hero);
            addSkeletons(stage.anim).onEventGlobal([&stage](const SkeletonEvent& event, Entity) {
                stage.lastEvent = event.name;
            });
        }
        for (const TextureSource& source : set_.textures) {
            if (sf::Texture* texture = stage.textures.find(source.name)) texture->setSmooth(true);
        }
        showRig(stage, placeOf(set_.rigs, skeletonOf(stage).rig));
    }

    void steer(Stage& stage, const example::Window& window) override {
        SkeletonSystem& skeletons = addSkeletons(stage.anim);
        if (window.pressed(Key::Tab)) showRig(stage, (rig_ + 1) % set_.rigs.size());
        if (window.pressed(Key::S) && !rig().skins.empty()) {
            Name& skin = skeletonOf(stage).skin;
            skin = rig().skins[(placeOf(rig().skins, skin) + 1) % rig().skins.size()].name;
        }
        if (rig().clips.empty()) return;
        const RigClip& clip = rig().clips[row];
        if (window.pressed(Key::Up) || window.pressed(Key::Down))
            skeletons.play(stage.hero, clip.name, {.fade = stage.paused ? 0 : 0.15});
        if (skeletonOf(stage).clip != Name{clip.name}) // an action of the clip has started another
            row = placeOf(rig().clips, skeletonOf(stage).clip);
        if (window.pressed(Key::R)) skeletons.restart(stage.hero, clip.name);
        if (const int right = window.pressed(Key::Right) - window.pressed(Key::Left); right != 0) {
            const double frame = std::round(skeletons.time(stage.hero).seconds() * clip.frameRate) + right;
            skeletons.restart(stage.hero, clip.name);
            const Time time = (frame < 0 ? clip.duration.seconds() : 0) + frame / clip.frameRate;
            skeletons.setTime(stage.hero, std::max(time, Time{}));
            stage.paused = true;
        }
        if (stage.paused) stage.anim.scene.snap(stage.hero); // springs would hold the old pose
    }

    void drawMarks(Stage& stage, example::Window& window) const override {
        sf::VertexArray lines{sf::PrimitiveType::Lines};
        addSkeletons(stage.anim).eachBone(stage.hero, [&](const RigBone& bone, const Affine& matrix) {
            for (const Vec2 end : {matrix.position(), matrix({bone.length, 0})})
                lines.append(sf::Vertex{{end.x, end.y}, bright, {}});
            window.fill({matrix.x - 1, matrix.y - 1}, {2, 2}, bright);
        });
        addSkeletons(stage.anim).eachPolygon(stage.hero, [&](const std::string& slot, std::span<const Vec2> corners) {
            for (std::size_t end = 1; end <= 2 * corners.size(); ++end) {
                const Vec2 corner = corners[end / 2 % corners.size()];
                lines.append(sf::Vertex{{corner.x, corner.y}, {102, 204, 255}, {}});
            }
            window.text(slot, {corners[0].x + 1, corners[0].y + 1}, {.size = 0.5f});
        });
        window.draw(lines);
    }

    std::string heading() const override {
        return "Clips of " + rig().name + (set_.rigs.size() > 1 ? "   Tab: next rig" : "") +
               (rig().skins.size() > 1 ? "   S: next skin" : "");
    }

    std::vector<std::string> rows(Stage& /*stage*/) const override {
        std::vector<std::string> names;
        for (const RigClip& clip : rig().clips) names.push_back(clip.name);
        return names;
    }

    std::string status(Stage& stage) const override {
        if (rig().clips.empty()) return "set-up pose";
        const auto rounded = [](Time time) { return numberText(std::round(time.seconds() * 100) / 100); };
        const RigClip& clip = rig().clips[row];
        return clip.name + "   " + rounded(addSkeletons(stage.anim).time(stage.hero)) + " of " +
               rounded(clip.duration * std::max(clip.passes, 1)) + " s";
    }

    std::string keys() const override { return "Up/Down: clip   Left/Right: frame   B: bones, boxes"; }

private:
    /// The place of the item of that name, or else 0.
    template <class Item> static std::size_t placeOf(const std::vector<Item>& items, Name name) {
        const auto item =
            std::find_if(items.begin(), items.end(), [&](const Item& each) { return Name{each.name} == name; });
        return item == items.end() ? 0 : static_cast<std::size_t>(item - items.begin());
    }

    static Skeleton& skeletonOf(Stage& stage) { return stage.registry.get<Skeleton>(stage.hero); }

    const Rig& rig() const { return set_.rigs[rig_]; }

    /// The clip and the skin stay if the rig has them, as after a reload.
    void showRig(Stage& stage, std::size_t place) {
        rig_ = place;
        Skeleton& skeleton = skeletonOf(stage);
        if (skeleton.rig != Name{rig().name}) skeleton = {.rig = rig().name, .clip = rig().defaultClip};
        row = placeOf(rig().clips, skeleton.clip);
        skeleton.clip = rig().clips.empty() ? Name{} : rig().clips[row].name;
        if (placeOf(rig().skins, skeleton.skin) == 0) skeleton.skin = {};
        stage.fit(extentOfClips(stage), false);
    }

    /// Poses a stand-in at the set-up pose, and at a few times of each clip.
    Extent extentOfClips(Stage& stage) const {
        constexpr int samples = 4;
        SkeletonSystem& skeletons = addSkeletons(stage.anim);
        const Entity standIn = stage.registry.create();
        stage.registry.emplace<Skeleton>(standIn, Skeleton{.rig = rig().name});
        Extent extent;
        const auto measure = [&](const SkeletonPart& part) {
            for (const Vec2 vertex : part.vertices) extent.add(vertex);
        };
        skeletons.eachPart(standIn, measure);
        for (const RigClip& clip : rig().clips) {
            skeletons.play(standIn, clip.name);
            for (int sample = 0; sample < samples; ++sample) {
                skeletons.setTime(standIn, clip.duration.seconds() * sample / samples);
                skeletons.eachPart(standIn, measure);
            }
        }
        stage.registry.destroy(standIn);
        return extent;
    }

    io::RigSet set_;
    std::size_t rig_ = 0;
};

} // namespace player

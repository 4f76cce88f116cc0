#pragma once

#include <kineo/ecs/detail/context.hpp>
#include <kineo/scene/detail/binding.hpp>

#include <cstddef>
#include <optional>
#include <string>

namespace kineo::detail {

/// On a sprite that shows the pivot of a frame. It gets its own back with the next frame that has none.
struct OwnPivot {
    Vec2 own, shown;

    friend void visitFields(const OwnPivot& pivot, auto& field) {
        field("own", pivot.own);
        field("shown", pivot.shown);
    }
};

/// The components of one type that frames are shown on. The systems that drive that type share it.
template <class = void> class Targets final : public Service {
public:
    Targets(Context& context, const TargetType& target)
        : type{target}, number{context.targets.size()}, pool{type.pool ? *type.pool : context.pool<Sprite>().any()},
          context_{context} {
        context.targets.push_back(type);
    }

    const TargetType type;
    const std::size_t number; ///< Its place among the context's targets.
    AnyPool& pool;

    /// An empty writer leaves the present one.
    void use(const AnyFrameWriter& writer) {
        if (writer) writer_ = writer;
    }

    /// Null if `target` is null or no `Sprite`.
    KINEO_DETAIL_INLINE Sprite* spriteIn(void* target) const {
        return type.key == 0 ? static_cast<Sprite*>(target) : target && type.spriteOf ? type.spriteOf(target) : nullptr;
    }

    KINEO_DETAIL_INLINE Sprite* spriteOf(Entity entity) const { return spriteIn(pool.find(entity)); }

    /// Whether the game writes the frames. If not, they are written as plain `Sprite` members.
    bool hasWriter() const { return static_cast<bool>(writer_); }

    /// Shows a frame on the entity's `target`. It does nothing if that is null.
    KINEO_DETAIL_INLINE void write(Entity entity, void* target, const FramePose& pose) {
        Sprite* const sprite = spriteIn(target);
        if (!sprite || writer_) return writeOther(target, pose);
        if (pose.pivot ? pose.pivot != sprite->pivot : !pivots_.empty()) changePivot(entity, *sprite, pose.pivot);
        writeFrame(*sprite, pose);
    }

private:
    KINEO_DETAIL_NOINLINE void writeOther(void* target, const FramePose& pose) {
        if (!target) return;
        if (writer_) return void(context_.guard([&] { writer_(target, pose); }));
        if (context_.firstTime(type.key))
            context_.report(std::string{pool.name} + " is not a Sprite, so its systems need a FrameWriter");
    }

    /// A pivot that the game has written meanwhile is the sprite's own from then on.
    KINEO_DETAIL_NOINLINE void changePivot(Entity entity, Sprite& sprite, std::optional<Vec2> pivot) {
        const OwnPivot* kept = pivots_.find(entity);
        if (kept && kept->shown == sprite.pivot) sprite.pivot = kept->own;
        pivot&& pivot != sprite.pivot ? void(pivots_.put(entity, {sprite.pivot, *pivot})) : pivots_.remove(entity);
    }

    Context& context_;
    const Components<OwnPivot> pivots_ = context_.pool<OwnPivot>(type.key);
    AnyFrameWriter writer_;
};

} // namespace kineo::detail

#pragma once

#include <kineo/ecs/detail/context.hpp>
#include <kineo/scene/frame_writer.hpp>

#include <utility>

namespace kineo::detail {

/// How frames reach one type of target, shared by the systems that drive it. It puts the targets in snapshots.
template <class AnyRegistry, class Target> class TargetWriter {
public:
    explicit TargetWriter(Context<AnyRegistry>& context) : context_{context}, state_{context} {
        if constexpr (!std::is_same_v<Target, Sprite>) state_.template pool<Target>(typeName<Target>());
    }

    /// An empty writer leaves the present one.
    void use(FrameWriter<Target> writer) {
        if (writer) writer_ = std::move(writer);
    }

    /// Whether frames are written as plain `Sprite` members.
    bool direct() const { return SpriteLike<Target> && !writer_; }

    void write(Target& target, const FramePose& pose) {
        if (writer_) return void(context_.guard([&] { writer_(target, pose); }));
        if constexpr (SpriteLike<Target>) {
            writeFrame(target, pose);
        } else if (context_.firstTime(typeId<TargetWriter>())) {
            context_.report(std::string{typeName<Target>()} + " is not a Sprite, so its systems need a FrameWriter");
        }
    }

private:
    Context<AnyRegistry>& context_;
    StateList<AnyRegistry> state_;
    FrameWriter<Target> writer_;
};

} // namespace kineo::detail

// It holds only templates, so each back end's source file of `kineo::compiled` may include it.
#pragma once

#include <kineo/render/detail/batch_buffer.hpp>
#include <kineo/render/detail/gatherer.hpp>
#include <kineo/render/detail/scene_checks.hpp>
#include <kineo/render/detail/triangle_writer.hpp>
#include <kineo/render/draw_list.hpp>
#include <kineo/sprite/sprite_animator.hpp>
#include <kineo/sprite/strip.hpp>

#include <span>

namespace kineo {

namespace detail {

/// What a draw list keeps from frame to frame.
template <class Format> struct DrawMemory {
    DrawItems<> items;
    Gatherer<>::Memory scratch;
    BatchBuffer<Format> buffer;
    SceneChecks checks;
};

} // namespace detail

template <class Format> auto BasicDrawList<Format>::batches() const -> std::span<const Batch> {
    const auto* memory = std::any_cast<detail::DrawMemory<Format>>(&memory_);
    return memory ? memory->buffer.batches() : std::span<const Batch>{};
}

template <class Format>
void BasicDrawList<Format>::fill(const detail::Binding& binding, std::span<const detail::TargetType> layers,
                                 const DrawView& view, detail::TextureQuery find) {
    using Memory = detail::DrawMemory<Format>;
    Memory& memory = memory_.has_value() ? *std::any_cast<Memory>(&memory_) : memory_.emplace<Memory>();
    const auto context = detail::Context::existing(binding.world);
    const auto list = [&] {
        const detail::SceneLinks* links = context ? context->scene : nullptr;
        const detail::MeshSource* meshes = links ? links->meshes : nullptr;
        detail::QuadMaker maker{view, Format::projected, find};
        detail::Gatherer{binding.world, context.get(), meshes, view.alpha, maker, memory.items, memory.scratch}.gather(
            layers);
        memory.buffer.clear();
        detail::TriangleWriter writer{memory.buffer, memory.items, maker, context.get(), meshes};
        writer.write(detail::worldGroup);
        writer.write(detail::screenGroup);
        memory.buffer.finish();
    };
    if (context) {
        const detail::Pass pass{*context}; // errors wait, since their handler could move components
        list();
    } else {
        list();
    }
    memory.checks.run(binding, context.get());
}

} // namespace kineo

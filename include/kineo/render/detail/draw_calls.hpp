// It holds only templates, so each back end's source file of `kineo::compiled` may include it.
#pragma once

#include <kineo/render/detail/batch_buffer.hpp>
#include <kineo/render/detail/gatherer.hpp>
#include <kineo/render/detail/scene_checks.hpp>
#include <kineo/render/detail/triangle_writer.hpp>
#include <kineo/render/draw_list.hpp>
#include <kineo/sprite/sprite_animator.hpp>
#include <kineo/sprite/strip.hpp>

#include <memory>
#include <span>

namespace kineo {

namespace detail {

/// What a draw list keeps from frame to frame.
template <class Format> struct DrawMemory {
    DrawOrder order;
    AncestorPass<Look> looks;
    BatchBuffer<Format> buffer;
    SceneChecks checks;
};

} // namespace detail

template <class Format>
BasicDrawList<Format>::BasicDrawList() : memory_{std::make_unique<detail::DrawMemory<Format>>()} {}

template <class Format>
BasicDrawList<Format>::BasicDrawList(const BasicDrawList& other)
    : memory_{std::make_unique<detail::DrawMemory<Format>>(*other.memory_)} {}

template <class Format> BasicDrawList<Format>& BasicDrawList<Format>::operator=(BasicDrawList other) {
    memory_.swap(other.memory_);
    return *this;
}

template <class Format> BasicDrawList<Format>::BasicDrawList(BasicDrawList&& other) noexcept : BasicDrawList{} {
    memory_.swap(other.memory_);
}

template <class Format> BasicDrawList<Format>::~BasicDrawList() = default;

template <class Format> auto BasicDrawList<Format>::batches() const -> std::span<const Batch> {
    return memory_->buffer.batches();
}

template <class Format>
void BasicDrawList<Format>::fill(const detail::Binding& binding, std::span<const detail::TargetType> layers,
                                 const DrawView& view, detail::TextureQuery find) {
    detail::DrawOrder& order = memory_->order;
    detail::BatchBuffer<Format>& buffer = memory_->buffer;
    const std::shared_ptr<detail::Context> context = detail::Context::existing(binding.world);
    const auto list = [&] {
        const detail::SceneLinks* links = context ? context->find<detail::SceneLinks>() : nullptr;
        const detail::MeshSource* meshes = links ? links->meshes : nullptr;
        const auto items =
            detail::Gatherer{binding.world, context.get(), view, order, memory_->looks}.gather(layers, meshes);
        buffer.clear();
        detail::TriangleWriter{buffer, view, find}.write(items, order.styles, meshes);
        buffer.finish();
    };
    if (context) {
        const detail::Pass pass{*context}; // errors wait, since their handler could move components
        list();
    } else {
        list();
    }
    memory_->checks.run(binding);
}

} // namespace kineo

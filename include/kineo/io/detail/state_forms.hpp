// The forms in a state file of what memory holds as an id, an index or an offset. Each serves writing and reading: it
// makes a local from the field, has that visited, and stores it back if it was read.
#pragma once

#include <kineo/io/detail/state_assets.hpp>
#include <kineo/io/detail/state_ids.hpp>
#include <kineo/io/detail/state_members.hpp>
#include <kineo/io/detail/state_parameters.hpp>
#include <kineo/sprite/sprite_animator.hpp>

#include <algorithm>
#include <optional>
#include <string>
#include <unordered_map>

namespace kineo::io::detail {

template <class AnyRegistry> class RegistryForms final : public StateForms {
    using Entity = EntityOf<AnyRegistry>;

public:
    RegistryForms(kineo::detail::Context<AnyRegistry>& context, const StateMembers& known)
        : assets{context}, members{known} {}

    StateIds<AnyRegistry> ids;
    StateAssets<AnyRegistry> assets;
    const StateMembers& members;
    Entity owner{}; ///< Of the component that is being visited.

    bool hasForm(const FieldType& type) const override { return WithForms::includes(type.id()); }
    void substitute(const Field& field, StateVisitor& visitor) override { WithForms::visit(*this, field, visitor); }

private:
    template <class... Values> struct TypeList {
        static bool includes(kineo::detail::TypeId type) { return ((type == kineo::detail::typeId<Values>()) || ...); }

        static void visit(RegistryForms& forms, const Field& field, StateVisitor& visitor) {
            const kineo::detail::TypeId type = field.type->id();
            ((type == kineo::detail::typeId<Values>() ? forms.visit(field.as<Values>(), visitor) : void()), ...);
        }
    };
    using WithForms = TypeList<Entity, kineo::detail::FrameOf, kineo::detail::PartOf, kineo::detail::FewParams,
                               kineo::detail::AllParams, kineo::detail::TriggerTimes, MemberRef>;

    void visit(Entity& entity, StateVisitor& visitor) const {
        std::string id = visitor.reading() ? "" : ids.text(entity);
        visitor.visitInstead(fieldOf(id));
        if (visitor.reading()) entity = ids.refer(id, visitor);
    }

    /// A frame that the game has written out of range is saved as the system would take it.
    void visit(kineo::detail::FrameOf& frame, StateVisitor& visitor) const {
        const CompiledClip* clip = assets.template asSaved<CompiledClip>(frame.clip);
        int index = clip ? std::clamp(frame.index, 0, clip->lastFrame()) : frame.index;
        if (visitor.reading() || index != 0) visitor.visitInstead(fieldOf(index));
        if (!visitor.reading()) return;
        if (!frame.clip.empty() && (index < 0 || (clip && index > clip->lastFrame())))
            visitor.refuse("its clip has no frame " + std::to_string(index));
        const_cast<int&>(frame.index) = index;
    }

    /// The state of an animator, by its path. The animator's parameters follow it, so its controller is noted.
    void visit(kineo::detail::PartOf& state, StateVisitor& visitor) {
        const CompiledController* controller = controllers_[owner] =
            assets.template asSaved<CompiledController>(state.asset);
        const std::string* text = controller ? controller->partText(state.index) : nullptr;
        std::string path = text ? *text : "";
        if (visitor.reading() || text) visitor.visitInstead(fieldOf(path));
        if (!visitor.reading()) return;
        const std::uint16_t* leaf = controller ? controller->leafAt(path) : nullptr;
        if (leaf == nullptr) return visitor.refuse("its controller has no state " + shown(path));
        const_cast<std::uint16_t&>(state.index) = *leaf;
        const CompiledController* now = assets.template registered<CompiledController>(state.asset);
        if (now != nullptr && now->leafAt(path) == nullptr)
            visitor.warnings.add(
                remark("controller " + shown(assets.spell(state.asset)), "state " + shown(path) + " is gone"));
    }

    template <std::size_t Floats, std::size_t FlagWords>
    void visit(kineo::detail::ParamStore<Floats, FlagWords>& store, StateVisitor& visitor) {
        using Store = kineo::detail::ParamStore<Floats, FlagWords>;
        if (visitor.reading() || kineo::detail::hashOf(store) != kineo::detail::hashOf(Store{}))
            visitor.visitInstead(fieldOf(NamedParams<Store>{store, paramKeys()}));
    }

    void visit(kineo::detail::TriggerTimes& times, StateVisitor& visitor) {
        visitor.visitInstead(fieldOf(NamedLifetimes{times, paramKeys()}));
    }

    void visit(MemberRef& member, StateVisitor& visitor) const {
        const std::string* known = visitor.reading() ? nullptr : members.pathOf(member);
        std::optional<std::string> path = known ? std::optional{*known} : std::nullopt;
        visitor.visitInstead(fieldOf(path));
        const auto warn = [&](const std::string& loss) {
            visitor.warn(
                owner == kineo::detail::Adapter<AnyRegistry>::none ? loss : "entity " + ids.text(owner) + ": " + loss);
        };
        if (!visitor.reading()) {
            if (!path)
                warn("the tween is lost, since its member is not listed; list the component, and the member in its "
                     "visitFields");
            return;
        }
        const MemberRef* found = path ? members.find(*path) : nullptr;
        const bool fits = found != nullptr && (member.value == 0 || member.value == found->value);
        if (path && !fits) warn("the tween is lost, since the member " + shown(*path) + " is gone or has another type");
        member = fits ? *found : MemberRef{};
    }

    /// Those of the controller of the `owner`'s animator.
    const ParamKeys& paramKeys() {
        const CompiledController* controller = controllers_[owner];
        const auto [entry, isNew] = keys_.try_emplace(controller);
        if (isNew && controller != nullptr) entry->second = ParamKeys::of(*controller);
        return entry->second;
    }

    std::unordered_map<Entity, const CompiledController*> controllers_;
    std::unordered_map<const CompiledController*, ParamKeys> keys_;
};

} // namespace kineo::io::detail

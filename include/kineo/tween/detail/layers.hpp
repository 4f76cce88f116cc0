// Steps the `BasicTween` components of a registry: one layer for each value type.
#pragma once

#include <kineo/ecs/detail/context.hpp>
#include <kineo/scene/properties.hpp>
#include <kineo/tween/detail/routes.hpp>
#include <kineo/tween/tween.hpp>

#include <algorithm>
#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace kineo::detail {

/// Finds where `TweenProperty`s lead, during one pass. It remembers the last name, as neighbours mostly share one.
class PropertyFinder {
public:
    explicit PropertyFinder(const PropertyList& properties) : properties_{properties} {}

    template <class Value> TweenRoute route(const TweenProperty<Value>& property) {
        using Form = typename TweenProperty<Value>::Form;
        if (property.form_ == Form::Member)
            return {.component = properties_.component(property.type_), .offset = property.place_};
        if (property.form_ == Form::Target) {
            return property.place_ < targetNames.size() ? TweenRoute::to(properties_.binding(property.place_))
                                                        : TweenRoute{};
        }
        if (property.name_ != name_) {
            name_ = property.name_;
            const std::optional<std::uint32_t> index = properties_.indexOf(name_);
            named_ = index ? TweenRoute::to(properties_.binding(*index)) : TweenRoute{};
        }
        return named_;
    }

    /// Why a route leads nowhere.
    template <class Value, class Table>
    static std::string unknown(const TweenProperty<Value>& property, const Table& table) {
        using Form = typename TweenProperty<Value>::Form;
        if (property.form_ == Form::Member)
            return "its component is not declared; call tweens.declare<Value, Component>()";
        return property.form_ == Form::Named ? PropertyBackdoor::unknown(table, property.name_)
                                             : "the TweenTarget is unknown";
    }

private:
    const PropertyList& properties_;
    Name name_;
    TweenRoute named_;
};

class TweenLayer {
public:
    explicit TweenLayer(TypeId valueType) : type{valueType} {}
    TweenLayer(const TweenLayer&) = delete;
    TweenLayer& operator=(const TweenLayer&) = delete;
    virtual ~TweenLayer() = default;

    virtual std::size_t size() const = 0;
    virtual void remove(EntityBits entity) = 0;

    /// The tweens that are about to move read their properties.
    virtual void readStarts() = 0;
    virtual void step(Time dt) = 0;

    const TypeId type;
};

template <class AnyRegistry, class Value> class BasicTweenLayer final : public TweenLayer {
    using Entity = EntityOf<AnyRegistry>;

public:
    BasicTweenLayer(Context<AnyRegistry>& context, BasicPropertyTable<AnyRegistry>& table)
        : TweenLayer{typeId<Value>()}, context_{context}, table_{table}, pool_{context.registry} {}

    std::size_t size() const override { return pool_.size(); }
    void remove(EntityBits entity) override { pool_.remove(static_cast<Entity>(entity)); }

    void readStarts() override {
        PropertyFinder finder{PropertyBackdoor::list(table_)};
        for (std::size_t place = 0; place < pool_.size(); ++place) {
            BasicTween<Value>& tween = pool_.at(place);
            if (!tween.enabled || tween.options.delay != Time{} || faultOf(tween)) continue;
            const TweenRoute route = finder.route(tween.target);
            if (void* owner = route.find(static_cast<EntityBits>(pool_.entityAt(place)))) begin(tween, route, owner);
        }
    }

    /// Clocks, curves and writes each have a loop of their own, so that the CPU can overlap the work of several tweens.
    void step(Time dt) override {
        PropertyFinder finder{PropertyBackdoor::list(table_)};
        for (std::size_t place = 0; place < pool_.size();) {
            for (; place < pool_.size() && poses_.size() < laneCount; ++place) {
                BasicTween<Value>& tween = pool_.at(place);
                const Entity entity = pool_.entityAt(place);
                if (tween.enabled && !goesOn(entity, tween, finder.route(tween.target), fineTime(dt)))
                    ended_.push_back(entity);
            }
            for (Pose& pose : poses_) {
                if (pose.along != 0 && pose.along != 1) pose.along = pose.tween->options.easing(pose.along);
            }
            for (const Pose& pose : poses_) {
                const Value &from = pose.tween->from.value, &to = pose.tween->to.value;
                pose.route.set(pose.owner, mix(pose.swapped ? to : from, pose.swapped ? from : to, evenly(pose.along)));
            }
            poses_.clear();
        }
        for (const Entity entity : ended_) pool_.remove(entity);
        ended_.clear();
    }

private:
    /// A write that is due.
    struct Pose {
        const BasicTween<Value>* tween = nullptr;
        TweenRoute route{};
        void* owner = nullptr;
        float along = 0; ///< The time in the pass, and then the height of the curve.
        bool swapped = false;
    };

    static const char* faultOf(const BasicTween<Value>& tween) {
        return validEnd(tween.from) && validEnd(tween.to) ? timingFault(tween.duration, tween.options) : badValue;
    }

    static void begin(BasicTween<Value>& tween, const TweenRoute& route, void* owner) {
        if (tween.from.kind == EndKind::Given && tween.to.kind == EndKind::Given) return;
        resolveEnds(tween.from.value, tween.from.kind, tween.to.value, tween.to.kind, route.get<Value>(owner));
        tween.from.kind = tween.to.kind = EndKind::Given;
    }

    /// Moves one tween's clock. False once it has ended or is refused.
    KINEO_DETAIL_INLINE bool goesOn(Entity entity, BasicTween<Value>& tween, const TweenRoute& route, FineTime span) {
        const TweenOptions& options = tween.options;
        const bool first = tween.clock.elapsed == noTime;
        if (const char* fault = faultOf(tween)) return report(entity, fault);
        if (!route.component) return report(entity, PropertyFinder::unknown(tween.target, table_));
        void* owner = route.find(static_cast<EntityBits>(entity));
        if (!owner) return first && report(entity, "it needs a component that is missing: ", route.component->name);
        if (!isFinite(options.speed)) context_.reportOnce(entity, badSpeed, "Tween: ");

        const FineTime delay = fineTime(options.delay), length = fineTime(tween.duration);
        FineTime& elapsed = tween.clock.elapsed;
        elapsed = std::clamp<FineTime>(elapsed, 0, 2 * longestFineTime) + toLocal(span, rateOf(options.speed));
        if (elapsed < delay) {
            if (first && !readsProperty(tween.from.kind, tween.to.kind)) route.set(owner, tween.from.value);
            return true;
        }
        begin(tween, route, owner);
        const PassPlace now = placeAmongPasses(elapsed - delay, length, passesOf(options));
        const bool odd = now.crossed % 2 == 1, swapped = odd && options.loop == LoopMode::PingPong;
        if (passesOf(options) == 0) elapsed = delay + (odd ? length : 0) + now.elapsed; // so that it never overflows
        poses_.push_back({&tween, route, owner, curveTime(now.elapsed, length), swapped});
        return !now.finished();
    }

    KINEO_DETAIL_NOINLINE bool report(Entity entity, std::string_view problem, std::string_view subject = {}) {
        return context_.reportOn(entity, std::string{"Tween: "}.append(problem).append(subject));
    }

    Context<AnyRegistry>& context_;
    BasicPropertyTable<AnyRegistry>& table_;
    PoolRef<AnyRegistry, BasicTween<Value>> pool_;
    std::vector<Pose> poses_;
    std::vector<Entity> ended_;
};

/// In the order of declaration.
template <class = void> struct BasicTweenLayers {
    std::vector<std::unique_ptr<TweenLayer>> all;

    void readStarts() const {
        for (const auto& layer : all) layer->readStarts();
    }

    void step(Time dt) const {
        for (const auto& layer : all) layer->step(dt);
    }
};
using TweenLayers = BasicTweenLayers<>;

} // namespace kineo::detail

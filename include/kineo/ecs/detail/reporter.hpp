// The border between the systems and the game's own code: errors go out through it, and exceptions come back.
#pragma once

#include <kineo/core/detail/compiler.hpp>
#include <kineo/core/detail/owned.hpp>
#include <kineo/core/detail/text.hpp>
#include <kineo/core/error.hpp>
#include <kineo/core/name.hpp>
#include <kineo/ecs/detail/world.hpp>

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <exception>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

namespace kineo::detail {

/// "3", or "3v2" for the third entity to have that index.
inline std::string idText(Entity entity) {
    const std::uint32_t version = generationOf(entity) / 2;
    return std::to_string(indexOf(entity)) + (version == 0 ? "" : 'v' + std::to_string(version));
}

/// "entity 3"
inline std::string labelOf(Entity entity) {
    return "entity " + idText(entity);
}

/// Lets a literal be part of a cause, at no cost for its length.
inline std::uintptr_t addressOf(const char* literal) {
    return reinterpret_cast<std::uintptr_t>(literal);
}

/// The engines reach the components of every target as those of `Sprite`. This keeps a compiler from moving the game's
/// own reads and writes across theirs. It costs no instruction.
KINEO_DETAIL_INLINE void keepLayersInOrder() {
    std::atomic_signal_fence(std::memory_order_seq_cst);
}

template <class = void> class BasicCall;
template <class = void> class BasicPass;

/// Delivers errors, keeps what the game's code throws, and knows whether an update is under way.
///
/// A `cause` is a hash of whatever the wording of an error depends on.
template <class Unused = void> class BasicReporter : public WorldUser {
public:
    using Handler = std::function<void(const Error&)>;

    void onError(Handler handler) {
        handler_ = handler ? std::make_shared<const Handler>(std::move(handler)) : nullptr;
    }

    /// Safe in the middle of a pass: the handler then hears of it when the pass ends. Returns false, to pass on.
    KINEO_DETAIL_NOINLINE bool report(std::string_view message) { return report({}, lastReport_ = message); }

    /// The last message that had no subject, such as why an asset was refused.
    const std::string& lastReport() const { return lastReport_; }

    /// Reports "subject: problem", or the problem alone. With no handler, each problem is printed for one subject only.
    bool report(std::string_view subject, std::string_view problem) {
        const BasicCall<Unused> call{*this};
        const bool prints = !handler_ || delivering_;
        if (prints && !firstTime(hashText(problem))) return false;
        Error printed;
        if (!prints && waitingCount_ == waiting_.size()) waiting_.emplace_back();
        std::string& message = (prints ? printed : waiting_[waitingCount_++]).message;
        message.assign(subject).append(subject.empty() ? "" : ": ").append(problem);
        if (prints) print(message);
        if (!prints && passes_ == 0) deliver();
        return false;
    }

    /// Whether a cause is met for the first time. A fault that would be met in every update is reported only then.
    bool firstTime(std::uint64_t cause) { return remember(cause).second; }

    /// For an error that is reported every time: `words` is called only when the cause is new. Null if nobody would
    /// hear of it, because there is no handler and it was printed before. Valid until the next report.
    const std::string* wording(std::uint64_t cause, auto words) {
        const auto [text, isNew] = remember(cause);
        if (isNew) *text = words();
        return isNew || handler_ ? text : nullptr;
    }

    /// Runs code of the game. If it throws, the library finishes its work as though it had
    /// returned, and the outermost `Call` then throws the first such exception. Returns whether it returned.
    bool guard(auto&& code) {
        const BasicCall<Unused> call{*this};
        bool returned = true;
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
        try {
            code();
        } catch (...) {
            returned = false;
            if (!thrown_) thrown_ = std::current_exception();
        }
#else
        code();
#endif
        checkRegistry();
        return returned;
    }

    /// Stops the program if the registry is no longer the one that was bound. Call it before using a cached pool.
    void checkRegistry() const {
        if (registryLost)
            misuse("a registry was assigned to, moved from or destroyed under its systems; use clear() to empty it");
    }

    /// Whether a system is at work, as it is during any handler.
    bool busy() const {
        return passes_ != 0;
    }

    /// Whether `call` (update, save or restore) may run now. Reports it if not.
    bool idle(const char* call) {
        return !busy() || report(Message{call, " was called from inside a handler, and is refused"});
    }

    /// Whether the outermost pass is an update, and not a call such as `play`.
    bool updating() const {
        return updating_;
    }

    /// Numbers the outermost `Call` under way, from 1. It is 0 between calls.
    std::uint64_t callUnderWay() const {
        return calls_ == 0 ? 0 : callCount_;
    }

private:
    friend class BasicCall<Unused>;
    friend class BasicPass<Unused>;

    /// When the table is full it starts afresh, so its memory has a bound.
    std::pair<std::string*, bool> remember(std::uint64_t cause) {
        constexpr std::size_t mostRemembered = 65'536;
        if (latest_ && latest_->first == cause) return {&latest_->second, false};
        if (causes_.size() == mostRemembered && !causes_.contains(cause)) forgotten_ = std::exchange(causes_, {});
        const auto [entry, isNew] = causes_.try_emplace(cause);
        latest_ = &*entry;
        return {&entry->second, isNew};
    }

    /// What the handler itself causes is printed, so that it cannot call itself for ever.
    KINEO_DETAIL_NOINLINE void deliver() {
        delivering_ = true;
        const std::shared_ptr<const Handler> handler = handler_; // it may replace itself
        for (std::size_t next = 0; next < waitingCount_; ++next) {
            guard([&] { handler ? (*handler)(waiting_[next]) : print(waiting_[next].message); });
        }
        waitingCount_ = 0;
        delivering_ = false;
    }

    KINEO_DETAIL_NOINLINE void rethrow() {
        const std::exception_ptr thrown = std::exchange(thrown_, nullptr);
        if (std::uncaught_exceptions() == 0) std::rethrow_exception(thrown);
    }

    static void print(const std::string& message) {
        std::fprintf(stderr, "kineo: %s\n", message.c_str());
    }

    std::shared_ptr<const Handler> handler_;
    std::vector<Error> waiting_; ///< Those past `waitingCount_` are kept for their memory.
    std::size_t waitingCount_ = 0;
    std::unordered_map<std::uint64_t, std::string> causes_;
    std::unordered_map<std::uint64_t, std::string> forgotten_; ///< Keeps a `wording` alive while it is being reported.
    std::pair<const std::uint64_t, std::string>* latest_ = nullptr; ///< Spares a repeated mistake the look-up.
    std::string lastReport_;
    std::exception_ptr thrown_;
    std::uint64_t callCount_ = 0;
    int calls_ = 0, passes_ = 0;
    bool delivering_ = false, updating_ = false;
};
using Reporter = BasicReporter<>;

/// Held for the whole of a call from the game. As the outermost one ends, it throws what `Reporter::guard` has kept.
template <class Unused> class BasicCall : Pinned {
public:
    explicit BasicCall(BasicReporter<Unused>& reporter) : reporter_{reporter} {
        reporter_.checkRegistry();
        keepLayersInOrder();
        if (reporter_.calls_++ == 0) ++reporter_.callCount_;
    }

    KINEO_DETAIL_INLINE ~BasicCall() noexcept(false) {
        keepLayersInOrder();
        if (--reporter_.calls_ == 0 && reporter_.thrown_) reporter_.rethrow();
    }

private:
    BasicReporter<Unused>& reporter_;
};
using Call = BasicCall<>;

enum class PassKind { Edit, Update };

/// A `Call` that each face holds while its engine steps, changes components or calls out. Meanwhile errors wait, since
/// their handler could move those components, and update, save and restore are refused.
template <class Unused> class BasicPass {
public:
    explicit BasicPass(BasicReporter<Unused>& reporter, PassKind kind = PassKind::Edit)
        : call_{reporter}, reporter_{reporter} {
        if (reporter_.passes_++ == 0) reporter_.updating_ = kind == PassKind::Update;
    }

    KINEO_DETAIL_INLINE ~BasicPass() noexcept(false) {
        if (reporter_.waitingCount_ != 0 && reporter_.passes_ == 1 && !reporter_.delivering_) reporter_.deliver();
        if (--reporter_.passes_ == 0) reporter_.updating_ = false;
    }

private:
    BasicCall<Unused> call_;
    BasicReporter<Unused>& reporter_;
};
using Pass = BasicPass<>;

} // namespace kineo::detail

// A borrowed callback, which unlike std::function never allocates.
#pragma once

namespace hitmask {

// Is called with each item of a search, and returns true to end it. The search then returns true.
template <class Item>
class Visitor {
  public:
    template <class Function>
    Visitor(const Function& function)
        : function_(&function), call_([](const void* borrowed, const Item& item) -> bool {
              return (*static_cast<const Function*>(borrowed))(item);
          }) {}

    bool operator()(const Item& item) const { return call_(function_, item); }

  private:
    const void* function_;
    bool (*call_)(const void*, const Item&);
};

}  // namespace hitmask

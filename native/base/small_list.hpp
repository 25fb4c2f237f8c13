// A small vector: a list of trivially copyable values that allocates nothing while it is short.
#pragma once

#include <algorithm>
#include <cassert>
#include <cstddef>
#include <memory>
#include <new>
#include <type_traits>

namespace hitmask {

template <class Item, std::size_t kInline>
class SmallList {
    static_assert(std::is_trivially_copyable_v<Item>);

  public:
    SmallList() {}  // leaves the room uninitialised
    SmallList(const SmallList& other) {
        for (const Item& item : other) push_back(item);
    }
    SmallList& operator=(const SmallList&) = delete;

    Item* begin() const { return items_; }
    Item* end() const { return items_ + size_; }
    std::size_t size() const { return size_; }
    bool empty() const { return size_ == 0; }
    Item& operator[](std::size_t index) const {
        assert(index < size_);
        return items_[index];
    }
    Item& back() const { return (*this)[size_ - 1]; }
    bool contains(const Item& item) const { return std::find(begin(), end(), item) != end(); }

    void clear() { size_ = 0; }
    void push_back(const Item& item) {
        if (size_ == capacity_) grow();
        new (items_ + size_++) Item(item);
    }

  private:
    void grow() {
        auto larger = std::make_unique<Item[]>(2 * capacity_);
        std::copy(begin(), end(), larger.get());
        heap_ = std::move(larger);
        items_ = heap_.get();
        capacity_ *= 2;
    }

    union {
        Item room_[kInline];
    };
    Item* items_ = room_;
    std::size_t size_ = 0, capacity_ = kInline;
    std::unique_ptr<Item[]> heap_;
};

}  // namespace hitmask

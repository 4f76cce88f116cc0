// Vectors by `int` index, as the interface counts.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <vector>

namespace kineo::editor {

template <class List> int count(const List& list) {
    return static_cast<int>(list.size());
}

template <class List> bool has(const List& list, int index) {
    return index >= 0 && index < count(list);
}

template <class List> auto& at(List& list, int index) {
    return list[static_cast<std::size_t>(index)];
}

template <class Item> void eraseAt(std::vector<Item>& list, int index) {
    if (has(list, index)) list.erase(list.begin() + index);
}

/// Afterwards the item is at `to`, and the others keep their order.
template <class Item> void moveItem(std::vector<Item>& list, int from, int to) {
    if (!has(list, from) || !has(list, to)) return;
    const auto first = list.begin();
    if (from < to)
        std::rotate(first + from, first + from + 1, first + to + 1);
    else
        std::rotate(first + to, first + from, first + from + 1);
}

/// The index of the first item with that `name`, or -1.
template <class Item> int indexOfName(const std::vector<Item>& list, const std::string& name) {
    for (int index = 0; index < count(list); ++index) {
        if (at(list, index).name == name) return index;
    }
    return -1;
}

template <class Item> std::vector<std::string> namesOf(const std::vector<Item>& list) {
    std::vector<std::string> names;
    names.reserve(list.size());
    for (const Item& item : list) names.push_back(item.name);
    return names;
}

/// `wanted` if it is free, or else the first free one of `wanted2`, `wanted3` and so on.
template <class IsTaken> std::string freeName(const std::string& wanted, IsTaken isTaken) {
    std::string name = wanted;
    for (int number = 2; isTaken(name); ++number) name = wanted + std::to_string(number);
    return name;
}

template <class Item> std::string freeNameAmong(const std::vector<Item>& list, const std::string& wanted) {
    return freeName(wanted, [&](const std::string& name) { return indexOfName(list, name) >= 0; });
}

} // namespace kineo::editor

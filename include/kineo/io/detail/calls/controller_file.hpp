#pragma once

#include <kineo/io/controller_file.hpp>
#include <kineo/io/detail/documents/controller_json.hpp>

#include <filesystem>
#include <string>
#include <string_view>

namespace kineo::io {

KINEO_DETAIL_API Result<AnimatorControllerDef> parseAnimatorController(std::string_view bytes,
                                                                       const std::filesystem::path& path) {
    return detail::readJson(bytes, detail::pathText(path), detail::readControllerDocument,
                            detail::controllerCountLimits);
}

KINEO_DETAIL_API Result<AnimatorControllerDef> loadAnimatorController(const std::filesystem::path& path) {
    return detail::loadDocument(path, parseAnimatorController);
}

KINEO_DETAIL_API Result<std::string> serializeAnimatorController(const AnimatorControllerDef& controller) {
    detail::JsonWriter out;
    out.object(controller.extra, [&] {
        out.key("parameters").array(controller.parameters, detail::writeParam);
        detail::writeAnimatorMachine(out, controller);
    });
    return out.finish("controller", detail::readControllerDocument, detail::controllerCountLimits);
}

KINEO_DETAIL_API Result<void> saveAnimatorController(const std::filesystem::path& path,
                                                     const AnimatorControllerDef& controller) {
    return detail::saveDocument(path, serializeAnimatorController(controller));
}

} // namespace kineo::io

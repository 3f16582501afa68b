// Widgets that need the UI's state.
#pragma once

#include "app/ui/ui.hpp"

namespace tt::ui {

/// Gives the text when the field is left after an edit, by Enter or otherwise.
std::optional<std::string> text_field(State& state, const std::string& value, float width);

/// The same for a number. Anything else gets a notice about `name`.
std::optional<double> number_field(State& state, const char* name, double value, float width);

/// How the UI calls an image: a file by its name, and "result" for none.
std::string image_label(const Document& document, const std::string& name);

/// Chooses what is shown, and what that is held against.
void shown_image_combo(Context& ui);
void other_image_combo(Context& ui);

/// "201 77 13", or nothing if the pixel has not been read.
std::string value_text(const PixelValues& values, Pixel pixel);

/// A pixel's place, which centres the view on it when it is clicked.
void pixel_link(Context& ui, Pixel pixel);
void go_to(Context& ui, Pixel pixel);

/// Puts `text` on the clipboard, and says so.
void copy(Context& ui, const std::string& text);

ImU32 channel_colour(const ImageDesc& desc, int channel);

}  // namespace tt::ui

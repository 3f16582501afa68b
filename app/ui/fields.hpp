// Widgets that need the UI's state.
#pragma once

#include "app/ui/ui.hpp"

namespace tt::ui {

/// Gives the text when the field is left after an edit, by Enter or otherwise.
std::optional<std::string> text_field(State& state, const std::string& value, float width);

/// The same for a number. Anything else gets a notice about `name`.
std::optional<double> number_field(State& state, const char* name, double value, float width);

/// How the UI calls an image: a file by its name, and "result" for none.
std::string image_label(const Document& document, const Pane& pane, const std::string& name);

/// Chooses what is shown, and what that is held against.
void shown_image_combo(Context& ui);
void other_image_combo(Context& ui);

/// "201 77 13", or nothing if the pixel has not been read.
std::string value_text(const PixelValues& values, Pixel pixel);

/// The same for a pane's image, followed by what its overlays have there: "201 77 13,  car (2)".
std::string probe_text(const PaneStatus& pane, Pixel pixel);

/// The place and the value under the pointer, or nothing.
std::string pointed_text(const PaneStatus& pane);

/// Of a tile of the pane's contact sheet: "channel 12".
std::string entry_name(const PaneStatus& pane, int tile);

std::string overlay_name(const Overlay& overlay);

/// A place in `palette_names`, or -1, for the active pane's source.
void set_palette(Context& ui, int palette);

/// A pixel's place, which centres the view on it when it is clicked.
void pixel_link(Context& ui, Pixel pixel);
void go_to(Context& ui, Pixel pixel);

/// Puts `text` on the clipboard, and says so.
void copy(Context& ui, const std::string& text);

ImU32 channel_colour(const ImageDesc& desc, int channel);

}  // namespace tt::ui

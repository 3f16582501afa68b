// Widgets that need the UI's state.
#pragma once

#include "app/ui/ui.hpp"

namespace tt::ui {

/// Draws a text field. Returns the text when the field loses focus after an edit, through Enter or otherwise.
std::optional<std::string> text_field(State& state, const std::string& value, float width);

/// Like `text_field`, but for a number. Text that is not a number raises a notice that mentions `name`.
std::optional<double> number_field(State& state, const char* name, double value, float width);

/// Returns the UI's label for an image: the file name for a file, and "result" for an empty `name`.
std::string image_label(const Document& document, const Pane& pane, const std::string& name);

/// These combo boxes select the image to show and the image to compare it with.
void shown_image_combo(Context& ui);
void other_image_combo(Context& ui);

/// Formats a pixel's value, for example "201 77 13". Returns an empty string if the pixel has not been read.
std::string value_text(const PixelValues& values, Pixel pixel);

/// Formats the values of a pane's overlays at a pixel, and then the image's, for example "car (2), 201 77 13".
std::string probe_text(const PaneStatus& pane, Pixel pixel);

/// Formats the coordinates and value of the pixel under the pointer. Returns an empty string if there is none.
std::string pointed_text(const PaneStatus& pane);

/// Returns the name of a tile of the pane's contact sheet, for example "channel 12".
std::string entry_name(const PaneStatus& pane, int tile);

std::string overlay_name(const Overlay& overlay);

/// Sets the colour map of the active pane's source. `palette` is an index into `palette_names`, or -1 for none.
void set_palette(Context& ui, int palette);

/// Draws a pixel's coordinates as a link that centres the view on that pixel.
void pixel_link(Context& ui, Pixel pixel);
void go_to(Context& ui, Pixel pixel);

/// Copies `text` to the clipboard and shows a notice.
void copy(Context& ui, const std::string& text);

ImU32 channel_colour(const ImageDesc& desc, int channel);

}  // namespace tt::ui

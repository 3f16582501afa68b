#include "app/ui/gui.hpp"

#include <imgui.h>
#if __has_include(<imgui_impl_opengl3.h>)
#include <imgui_impl_opengl3.h>
#else
#include <backends/imgui_impl_opengl3.h>
#endif

#include <algorithm>

#include "app/ui/panes/panes.hpp"
#include "app/ui/widgets/compat.hpp"
#include "app/ui/widgets/theme.hpp"

namespace tt {

Gui::Gui(const Panels& panels, float content_scale, float framebuffer_scale) : state_{panels} {
  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
  ui::set_theme(content_scale, framebuffer_scale);
  ImGui_ImplOpenGL3_Init("#version 330 core");
  annotation_list_ = std::make_unique<ImDrawList>(ImGui::GetDrawListSharedData());
}

Gui::~Gui() {
  annotation_list_.reset();
  ImGui_ImplOpenGL3_Shutdown();
  ImGui::DestroyContext();
}

void Gui::set_scale(float content_scale, float framebuffer_scale) {
  ImGui_ImplOpenGL3_NewFrame();  // It makes the back end's objects, if this comes before the first frame.
  ImGui_ImplOpenGL3_DestroyFontsTexture();
  ImGui::GetIO().Fonts->Clear();
  ImGui::GetStyle() = ImGuiStyle();
  ui::set_theme(content_scale, framebuffer_scale);
  ImGui_ImplOpenGL3_CreateFontsTexture();
}

std::vector<Command> Gui::build(const Document& document, const Status& status,
                                const std::function<void(ui::Context&)>& take_input) {
  ui::Context context{document, status, state_, {}};
  ImGui_ImplOpenGL3_NewFrame();
  take_input(context);
  ImGui::NewFrame();
  std::erase_if(state_.notices, [](const ui::Notice& notice) { return notice.until < steady_seconds(); });
  ui::layout(context);
  state_.dialog_open = ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
  ImGui::Render();
  return std::move(context.commands);
}

void Gui::render() { ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData()); }

std::function<void()> Gui::copy_of_frame() {
  const ImDrawData& data = *ImGui::GetDrawData();
  std::vector<std::shared_ptr<ImDrawList>> copies(data.CmdListsCount);
  for (int i = 0; i < data.CmdListsCount; ++i)
    copies[i] = {data.CmdLists[i]->CloneOutput(), [](ImDrawList* list) { IM_DELETE(list); }};
  return [frame = data, copies]() mutable {
    ImVector<ImDrawList*> lists;
    for (const auto& copy : copies) lists.push_back(copy.get());
    ui::set_draw_lists(frame, lists);
    ImGui_ImplOpenGL3_RenderDrawData(&frame);
  };
}

void Gui::annotate(const Annotations& annotations) const {
  const auto scale = static_cast<float>(ImGui::GetIO().DisplayFramebufferScale.x * annotations.magnification);
  const ImVec2 size{static_cast<float>(annotations.framebuffer.width) / scale,
                    static_cast<float>(annotations.framebuffer.height) / scale};
  ImDrawList& list = *annotation_list_;
  list._ResetForNewFrame();
  list.PushTextureID(ImGui::GetIO().Fonts->TexID);
  list.PushClipRect({}, size);
  ui::annotate(list, annotations, scale, state_.hovered_pane);
  if (list.VtxBuffer.empty()) return;

  ImVector<ImDrawList*> lists;
  lists.push_back(&list);
  ImDrawData data;
  data.Valid = true;
  data.CmdListsCount = 1;
  data.DisplaySize = {size.x + 0.01F, size.y + 0.01F};  // The back end rounds the framebuffer's size down.
  data.FramebufferScale = {scale, scale};
  ui::set_draw_lists(data, lists);
  ImGui_ImplOpenGL3_RenderDrawData(&data);
}

bool Gui::changes_by_itself() const {
  const ImGuiIO& io = ImGui::GetIO();
  return !std::ranges::all_of(state_.notices, &ui::Notice::lasts) ||
         (io.WantTextInput && io.ConfigInputTextCursorBlink) || state_.clicked_tile;
}

void Gui::notify(const std::string& text, Tone tone) {
  state_.notify(text, tone != Tone::news, tone == Tone::lasting_error);
}

void Gui::prompt_for_path(const PathUse& use) {
  state_.browser.use = use;
  state_.browser.set_name(use.suggested_name());
}

}  // namespace tt

#include "app/session/output/shots.hpp"

#include <algorithm>

#include "app/session/evaluation/status.hpp"

namespace tt {
namespace {

bool same_result(const Document& a, const Document& b) {
  const auto shown = [](const Document& document) {
    return [&](const Pane& pane) {
      return std::tuple(pane.id, document.source_of(pane).name, document.source_of(pane).filtered);
    };
  };
  return a.active == b.active && a.preset == b.preset && std::ranges::equal(a.panes, b.panes, {}, shown(a), shown(b));
}

/// Beside the result, a view may need other images, overlays and statistics.
bool same_order(const Document& a, const Document& b) {
  const auto needs = [](const Document& document) {
    return [&](const Pane& pane) {
      const Source& source = document.source_of(pane);
      return std::tie(pane.image, pane.other, pane.reference, pane.view.versus, source.display, source.sheet,
                      source.overlays);
    };
  };
  return same_result(a, b) && a.inspection == b.inspection && a.snapshot.content == b.snapshot.content &&
         std::ranges::equal(a.panes, b.panes, {}, needs(a), needs(b));
}

}  // namespace

void Shots::ask(Shot shot, const Saver::Job& job, WindowLook look, double now) {
  if (queue_.empty() || !queue_.back().moves.empty() || !same_order(queue_.back().document, job->document))
    queue_.push_back({job->document, now});
  queue_.back().requests.push_back({shot, job, std::move(look)});
}

bool Shots::awaited() const {
  const auto has_named = [](const Group& group) {
    return std::ranges::any_of(group.requests, [](const Request& request) {
      const Saver::Job job = request.job.lock();
      return job && !job->path.empty();
    });
  };
  return std::ranges::any_of(queue_, has_named) || (background_ && has_named(*background_));
}

void Shots::cancel_all() {
  const auto cancel = [&](const Group& group) {
    for (const Request& request : group.requests) {
      if (const Saver::Job job = request.job.lock()) saver_.cancel(job);
    }
  };
  while (!queue_.empty()) cancel(pop());
  if (background_) cancel(*background_);
  background_.reset();
}

void Shots::note_edit() {
  for (Group& group : queue_) {
    for (Request& request : group.requests) request.edited_since = true;
  }
}

void Shots::when_free(std::function<void()> move) {
  queue_.empty() ? move() : queue_.back().moves.push_back(std::move(move));
}

Shots::Group Shots::pop() {
  Group group = std::move(queue_.front());
  queue_.pop_front();
  for (const auto& move : std::exchange(group.moves, {})) move();
  return group;
}

void Shots::update(const Document& present, std::unique_ptr<Workspace>& workspace, double scene_time) {
  const auto abandoned = [](Group& group) {
    std::erase_if(group.requests, [](const Request& request) { return request.job.expired(); });
    return group.requests.empty();
  };
  while (!queue_.empty() && abandoned(queue_.front())) pop();
  if (background_ && abandoned(*background_)) background_.reset();

  if (!background_ && requested() && holds_back(present) && !workspace->ready_for_a_shot() &&
      !queue_.front().document.preset.stack.temporal()) {
    background_ = pop();
    background_->workspace = std::exchange(workspace, workspace->blank());
    background_->scene_time = scene_time;
  }
  if (!background_) return;
  background_->workspace->poll();
  background_->workspace->run(background_->scene_time);
}

bool Shots::holds_back(const Document& present) const {
  return std::ranges::any_of(
      queue_, [&](const Group& group) { return !group.moves.empty() || !same_result(group.document, present); });
}

bool Shots::take(const Workspace& shown, const WindowLook& look) {
  const bool background_done = background_ && background_->workspace->ready_for_a_shot();
  if (background_done) {
    read(*background_, *background_->workspace, nullptr);
    background_.reset();
  }
  if (queue_.empty()) return background_done;
  Group& group = queue_.front();
  if (!group.requested || !shown.ready_for_a_shot()) return background_done;
  group.finished = true;
  // A screenshot of the window must not show that the window waits for it.
  if (std::exchange(group.announced, false)) return true;
  read(group, shown, &look);
  pop();
  return true;
}

void Shots::read(const Group& group, const Workspace& workspace, const WindowLook* window) {
  for (const Request& request : group.requests) {
    const Saver::Job job = request.job.lock();
    if (!job) continue;
    job->document.preset = group.document.preset;  // Its kernel files may have been compiled since.
    try {
      if (shows_ui(request.shot) && window != nullptr && !request.edited_since) {
        reader_.read_window(request.shot, job, *window);
      } else {
        reader_.read(request.shot, job, workspace, request.look);
      }
    } catch (const std::exception&) {
      job->failure = std::current_exception();
    }
  }
}

std::string Shots::announce(const Document& present, double now) {
  std::vector<Saver::Job> jobs;
  const auto add = [&](Group& group) {
    group.announced = !group.finished && now - group.asked_at > Status::seconds_until_busy;
    for (const Request& request : group.requests) {
      if (const Saver::Job job = request.job.lock(); job && group.announced) jobs.push_back(job);
    }
  };
  if (background_) add(*background_);
  std::ranges::for_each(queue_, add);
  if (jobs.empty()) return {};

  const SaveJob& first = *jobs[0];
  std::string text = fmt::format("Waiting for the result of {}, to save it{}.", first.document.source().label(),
                                 first.path.empty() ? "" : " as " + first.path.filename().string());
  if (jobs.size() == 2) text += " One more save is waiting.";
  if (jobs.size() > 2) text += fmt::format(" {} more saves are waiting.", jobs.size() - 1);
  if (holds_back(present)) text += " The picture shows your later changes after that.";
  return text;
}

}  // namespace tt

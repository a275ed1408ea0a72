#include "bindings.h"

namespace evenlight {
namespace {

// `report` must outlive the run, and raise nothing: the package sees to both.
RunOptions reporting_to(nb::handle report) {
  if (report.is_none()) return {};
  return {.on_progress = [report](const Progress& progress) {
    const nb::gil_scoped_acquire gil;
    const nb::object result = progress.result ? nb::cast(*progress.result, nb::rv_policy::copy) : nb::none();
    return nb::cast<bool>(report(progress.stage_name(), progress.done, progress.total, result));
  }};
}

void bind_plan(nb::module_& module) {
  nb::class_<Job>(module, "Job")
      .def_prop_ro("input", [](const Job& job) { return as_bytes(job.input); })
      .def_prop_ro("output", [](const Job& job) { return as_bytes(job.output); })
      .def_prop_ro("problem", [](const Job& job) { return as_bytes(job.problem); });
  nb::class_<Plan>(module, "Plan")
      .def(nb::init<>())
      .def_static(
          "make",
          [](const std::vector<fs::path>& inputs, const fs::path& output, const Settings& settings) {
            return make_plan(inputs, output / "", settings.save);
          },
          WithoutGil())
      .def_static("find", &find_photos, WithoutGil())
      .def_static("of_one",
                  [](const nb::bytes& input, const nb::bytes& output, bool in_batch) {
                    return Plan{.jobs = {{text_in(input), text_in(output)}}, .to_folder = in_batch};
                  })
      .def("jobs", [](const Plan& plan) { return plan.jobs; });
}

void bind_edit(nb::module_& module) {
  nb::class_<Edit>(module, "Edit")
      .def(nb::init<>())
      .def_static("open", &Edit::open)
      .def("save", &Edit::save)
      .def("json", [](const Edit& edit) { return as_bytes(edit.json()); })
      .def("set", [](Edit& edit, const std::string& name,
                     const nb::bytes& value) { edit.set(name, text_in(value)); })
      .def("set_like", &Edit::set_like)
      .def("reset", &Edit::reset)
      .def("under", &Edit::under);
}

}  // namespace

void bind_shoot(nb::module_& module) {
  bind_plan(module);
  bind_edit(module);
  nb::class_<Result>(module, "Result")
      .def_prop_ro("input", [](const Result& result) { return as_bytes(result.input); })
      .def_prop_ro("output", [](const Result& result) { return as_bytes(result.output); })
      .def_prop_ro("status", &Result::status_name)
      .def_prop_ro(
          "error",
          [](const Result& result) { return result.error ? exception_of(*result.error) : nb::none(); })
      .def_ro("group", &Result::group)
      .def_ro("confidence", &Result::confidence)
      .def_prop_ro("doubtful", &Result::is_doubtful)
      .def_ro("dropped", &Result::dropped);
  nb::class_<Shoot>(module, "Shoot")
      .def(nb::init<Plan, const Settings&>())
      .def("change", &Shoot::change, WithoutGil())
      .def(
          "match", [](Shoot& shoot, nb::handle report) { return shoot.match(reporting_to(report)); },
          nb::arg("report").none(), WithoutGil())
      .def(
          "corrector", [](const Shoot& shoot, std::size_t photo) { return shoot.corrector(photo); },
          WithoutGil())
      .def(
          "correct",
          [](Shoot& shoot, nb::handle report, std::optional<std::vector<std::size_t>> only, bool dry_run,
             int jobs) {
            RunOptions options = reporting_to(report);
            options.only = std::move(only);
            options.dry_run = dry_run;
            options.jobs = jobs;
            return shoot.correct(options);
          },
          nb::arg("report").none(), nb::arg("only").none(), nb::arg("dry_run"), nb::arg("jobs"),
          WithoutGil());
}

}  // namespace evenlight

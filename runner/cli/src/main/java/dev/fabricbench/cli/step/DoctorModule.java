package dev.fabricbench.cli.step;

import dev.fabricbench.bench.doctor.Doctor;
import dev.fabricbench.bench.doctor.DoctorResult;
import dev.fabricbench.bench.repair.Standings;
import dev.fabricbench.bench.results.store.Recorder;
import dev.fabricbench.engine.module.ModuleResult;
import dev.fabricbench.engine.module.TaskContext;
import dev.fabricbench.engine.module.spec.ModuleArguments;
import dev.fabricbench.engine.module.spec.ModuleSpec;
import java.util.List;

/** Examines the play's hosts. An error rejects the run and fails no task, so that a sweep can still follow. */
public final class DoctorModule implements FabricStep {
    private final Recorder recorder;
    private final GoodNodes goodNodes;

    public DoctorModule(Recorder recorder, GoodNodes goodNodes) {
        this.recorder = recorder;
        this.goodNodes = goodNodes;
    }

    @Override
    public ModuleSpec spec() {
        return ModuleSpec.named("fabricbench.doctor", "Looks for what is wrong with the nodes, and changes nothing.")
                .returns("healthy", "findings", "passed", "unreachable_hosts")
                .build();
    }

    @Override
    public ModuleResult runWithinForks(ModuleArguments arguments, List<TaskContext> hosts) {
        TaskContext first = hosts.get(0);
        DoctorResult diagnosis =
                Doctor.examine(hosts.stream().map(RemoteHosts::of).toList(), first.cancellation());
        (first.console().isBrief() ? List.of("Doctor: " + diagnosis.tally()) : diagnosis.lines(false))
                .forEach(first.console()::say);
        if (!first.checkMode()) {
            recorder.diagnose(diagnosis.findings());
            goodNodes.examined(
                    Standings.Examination.DOCTOR,
                    hosts.stream().map(TaskContext::host).toList());
        }
        return ModuleResult.ok()
                .with("healthy", !diagnosis.hasErrors())
                .with("findings", StepOutcome.asData(diagnosis.findings()))
                .with("passed", diagnosis.passed())
                .with("unreachable_hosts", diagnosis.unreachable());
    }
}

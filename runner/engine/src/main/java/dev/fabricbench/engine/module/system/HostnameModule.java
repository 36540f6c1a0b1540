package dev.fabricbench.engine.module.system;

import dev.fabricbench.engine.module.HostModule;
import dev.fabricbench.engine.module.ModuleResult;
import dev.fabricbench.engine.module.TaskContext;
import dev.fabricbench.engine.module.node.Attributes;
import dev.fabricbench.engine.module.node.TaskHost;
import dev.fabricbench.engine.module.node.TextEditor;
import dev.fabricbench.engine.module.node.WriteOptions;
import dev.fabricbench.engine.module.spec.ModuleArguments;
import dev.fabricbench.engine.module.spec.ModuleSpec;
import dev.fabricbench.engine.module.spec.Option;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;

final class HostnameModule implements HostModule {
    private static final Option<String> NAME =
            Option.text("name", "The host's name.").required();
    private static final Option<String> USE = Option.text(
                    "use", "How to set it; by default through systemd if that runs.")
            .oneOf("systemd", "debian", "generic");
    private static final ModuleSpec SPEC = ModuleSpec.builtin("hostname", "Sets the host's name, now and at boot.")
            .options(NAME, USE)
            .returns("name", "ansible_facts")
            .differs("`ansible_fqdn` and `ansible_domain` keep their values until facts are gathered again.")
            .build();

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    public ModuleResult run(ModuleArguments arguments, TaskContext context) {
        TaskHost node = TaskHost.of(context);
        String name = arguments.get(NAME);
        if (!name.matches("\\w[\\w.-]{0,63}")) {
            return ModuleResult.failed(
                    "hostname: '" + name + "' is not a host name of at most 64 letters, digits, dots and dashes.");
        }
        boolean differs = !node.output(TaskHost.tool("uname", "-n"), "read the host's name")
                .strip()
                .equals(name);
        if (differs) {
            boolean systemd =
                    arguments.find(USE).map("systemd"::equals).orElseGet(() -> ServiceModule.runsSystemd(node));
            node.change(
                    systemd ? TaskHost.tool("hostnamectl", "set-hostname", name) : TaskHost.tool("hostname", name),
                    "set the host's name");
        }
        return TextEditor.of(node, WriteOptions.of(Attributes.NONE))
                .editLines("/etc/hostname", lines -> List.of(name))
                .withoutValues()
                .alsoChangedIf(differs)
                .with("name", name)
                .withFacts(Map.of("hostname", StringUtils.substringBefore(name, "."), "nodename", name));
    }
}

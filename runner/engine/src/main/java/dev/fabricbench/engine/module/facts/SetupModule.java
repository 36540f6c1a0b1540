package dev.fabricbench.engine.module.facts;

import dev.fabricbench.engine.module.Effect;
import dev.fabricbench.engine.module.HostModule;
import dev.fabricbench.engine.module.ModuleResult;
import dev.fabricbench.engine.module.TaskContext;
import dev.fabricbench.engine.module.node.CommandWords;
import dev.fabricbench.engine.module.node.Lines;
import dev.fabricbench.engine.module.node.TaskHost;
import dev.fabricbench.engine.module.spec.ModuleArguments;
import dev.fabricbench.engine.module.spec.ModuleSpec;
import dev.fabricbench.engine.module.spec.Option;
import dev.fabricbench.engine.yaml.Glob;
import dev.fabricbench.remote.connection.Script;
import dev.fabricbench.remote.problem.ProblemException;
import dev.fabricbench.remote.problem.Suggestions;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

final class SetupModule implements HostModule {
    private static final Option<List<String>> GATHER_SUBSET = Option.texts(
                    "gather_subset",
                    "`all`, `min`, `hardware`, `network`, `virtual` or a part of one; `!` before a name leaves it out.")
            .orElse(List.of("all"));
    private static final Option<List<String>> FILTER = Option.texts("filter", "Wildcards for the facts to return.");
    private static final Option<String> FACT_PATH = Option.text(
                    "fact_path", "The folder of `*.fact` files for `ansible_local`.")
            .orElse("/etc/ansible/facts.d");
    private static final Option<Long> GATHER_TIMEOUT = Option.integer(
                    "gather_timeout", "Seconds to wait for the sizes of mounts.")
            .orElse(10L);
    private static final ModuleSpec SPEC = ModuleSpec.builtin(
                    "setup",
                    "Gathers facts: distribution, kernel, processors, memory, devices, mounts, interfaces, environment, user and date.")
            .alsoBuiltin("gather_facts")
            .options(GATHER_SUBSET, FILTER, FACT_PATH, GATHER_TIMEOUT)
            .unsupported("parallel")
            .returns("ansible_facts")
            .differs(
                    "There are no facts about Python, LVM, iSCSI, Fibre Channel, capabilities or the features of interfaces.")
            .differs("The facts of `min` are always gathered, and a part of `hardware` or `network` brings all of it.")
            .build();
    private static final Script SURVEY =
            Script.resource(SetupModule.class, "survey.sh").selfContained();
    private static final Map<String, Set<String>> PARTS = Map.of(
            "virtual",
            Set.of(
                    "virtual",
                    "virtualization_role",
                    "virtualization_type",
                    "virtualization_tech_guest",
                    "virtualization_tech_host"),
            "hardware",
            Set.of("hardware", "devices", "dmi", "mounts", "processor", "processor_cores", "processor_count"),
            "network",
            Set.of(
                    "network",
                    "interfaces",
                    "default_ipv4",
                    "default_ipv6",
                    "all_ipv4_addresses",
                    "all_ipv6_addresses"));

    /** The subsets that Ansible knows besides the parts. Each is in {@code min}, or has no facts here. */
    private static final List<String> OTHER_SUBSETS = Lines.words("""
        all min apparmor architecture caps chroot cmdline date_time distribution distribution_major_version
        distribution_release distribution_version dns effective_group_ids effective_user_id env facter
        fibre_channel_wwn fips is_chroot iscsi kernel kernel_version loadavg local lsb machine machine_id nvme ohai
        os_family pkg_mgr platform python python_version real_user_id selinux service_mgr ssh_host_key_dsa_public
        ssh_host_key_ecdsa_public ssh_host_key_ed25519_public ssh_host_key_rsa_public ssh_host_pub_keys ssh_pub_keys
        system system_capabilities system_capabilities_enforced systemd user user_dir user_gecos user_gid user_id
        user_shell user_uid""");

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    public ModuleResult run(ModuleArguments arguments, TaskContext context) {
        arguments.get(GATHER_SUBSET).stream().map(String::strip).forEach(SetupModule::requireKnown);
        TaskHost node = TaskHost.of(context);
        boolean hardware = wants("hardware", arguments.get(GATHER_SUBSET));
        boolean network = wants("network", arguments.get(GATHER_SUBSET));
        CommandWords words = CommandWords.of(
                        node.expand(arguments.get(FACT_PATH)), String.valueOf(arguments.get(GATHER_TIMEOUT)))
                .addIf(hardware, "hardware")
                .addIf(network, "network");
        RawFacts survey = RawFacts.parse(node.output(SURVEY.call(words.list()), "gather facts"));

        Map<String, @Nullable Object> facts = new TreeMap<>();
        SystemFacts.addTo(facts, survey);
        DistributionFacts.addTo(facts, survey);
        LocalFacts.addTo(facts, survey);
        if (wants("virtual", arguments.get(GATHER_SUBSET))) {
            VirtualFacts.addTo(facts, survey);
        }
        if (hardware) {
            HardwareFacts.addTo(facts, survey);
            StorageFacts.addTo(facts, survey);
        }
        if (network) {
            NetworkFacts.addTo(facts, survey);
        }
        List<Pattern> filters = arguments.get(FILTER).stream()
                .filter(glob -> !glob.isEmpty())
                .map(Glob::compile)
                .toList();
        if (!filters.isEmpty()) {
            facts.keySet()
                    .removeIf(name -> filters.stream()
                            .noneMatch(filter -> filter.matcher(name).matches()
                                    || filter.matcher("ansible_" + name).matches()));
        }
        Map<String, @Nullable Object> prefixed = new LinkedHashMap<>();
        facts.forEach((name, value) -> prefixed.put("ansible_" + name, value));
        Map<String, Object> marks = Map.of("module_setup", true, "gather_subset", arguments.get(GATHER_SUBSET));
        if (filters.isEmpty()) {
            facts.putAll(marks);
            prefixed.putAll(marks);
        }
        return ModuleResult.ok().with("ansible_facts", prefixed).withEffect(new Effect.Facts(facts));
    }

    private static void requireKnown(String subset) {
        List<String> known = new ArrayList<>(OTHER_SUBSETS);
        PARTS.values().forEach(known::addAll);
        if (!subset.isEmpty() && !subset.startsWith("!") && !known.contains(subset)) {
            throw ProblemException.failed("setup: " + Suggestions.unknown("subset", subset, known));
        }
    }

    private static boolean wants(String subset, List<String> written) {
        List<String> given = written.stream().map(String::strip).toList();
        if (given.stream().anyMatch(PARTS.getOrDefault(subset, Set.of())::contains)) {
            return true;
        }
        // As in Ansible, names that only leave out start from min, not from all.
        boolean all = given.contains("all") || given.isEmpty();
        return all && !given.contains("!all") && !given.contains("!" + subset);
    }
}

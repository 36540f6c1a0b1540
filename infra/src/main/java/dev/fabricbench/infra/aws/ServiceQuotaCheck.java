package dev.fabricbench.infra.aws;

import dev.fabricbench.infra.config.ClusterConfig;
import dev.fabricbench.infra.preflight.Preflight;
import dev.fabricbench.infra.preflight.Quota;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.LongSupplier;

/** Holds the vCPUs, the Elastic IPs and the VPC against the region's limits, less what others use. */
record ServiceQuotaCheck(AwsConfig config, Survey survey, Account account, Preflight preflight) {
    private static final String TYPE = "instance-type";
    private static final String LIFECYCLE = "instance-lifecycle";

    void vcpus() {
        boolean spot = config.capacity().market() == Capacity.Market.SPOT;
        InstanceType type = survey.type();
        Optional<VcpuQuota> group = VcpuQuota.of(type.name());
        Optional<String> code = group.flatMap(known -> known.code(spot));
        if (code.isEmpty() || type.vcpus() == 0) {
            preflight.unchecked("the vCPU quota", "It is not known what " + type.name() + " counts against.");
            return;
        }
        String title = group.orElseThrow().title(spot);
        long needed = (long) type.vcpus() * config.cluster().nodes();
        check(title, "ec2", code.get(), needed, () -> vcpusOfOthers(group.orElseThrow(), spot));
    }

    void network() {
        Map<String, String> own = Map.of(ClusterConfig.STACK_TAG, ClusterConfig.stackTag());
        if (config.network().publicIp() && survey.type().attachments().size() > 1) {
            long needed = config.cluster().nodes();
            check(
                    "Elastic IPs",
                    "ec2",
                    "L-0263D0A3",
                    needed,
                    () -> account.elasticIps(Map.of()) - account.elasticIps(own));
        }
        if (config.network().subnetId().isEmpty()) {
            check("VPCs", "vpc", "L-F678F1CE", 1, () -> account.vpcs(Map.of()) - account.vpcs(own));
        }
    }

    /** Whether the stack has all its nodes already, bought as it now asks. */
    boolean needsNoNewNode() {
        Set<String> running = own(Map.of(TYPE, List.of(survey.type().name())));
        if (running.size() < config.cluster().nodes()) {
            return false;
        }
        boolean areSpot = !own(Map.of(LIFECYCLE, List.of("spot"))).isEmpty();
        return areSpot == (config.capacity().market() == Capacity.Market.SPOT);
    }

    private void check(String title, String service, String code, long needed, LongSupplier usedByOthers) {
        preflight
                .lookUp("the quota of " + title, () -> account.quota(service, code))
                .ifPresent(limit -> {
                    OptionalLong others = preflight
                            .lookUp("the use of " + title, usedByOthers::getAsLong)
                            .map(OptionalLong::of)
                            .orElse(OptionalLong.empty());
                    new Quota("%s (%s) in %s".formatted(title, code, survey.region()), limit, others, needed)
                            .check(
                                    preflight,
                                    wanted -> ("Ask for %s with: aws service-quotas request-service-quota-increase"
                                                    + " --region %s --service-code %s --quota-code %s --desired-value %s")
                                            .formatted(wanted, survey.region(), service, code, wanted));
                });
    }

    /** The provider lists only ids. Asking one instance of each type keeps the calls few in a large account. */
    private long vcpusOfOthers(VcpuQuota group, boolean spot) {
        Set<String> left = account.instances(
                spot ? Map.of(TYPE, group.wildcards(), LIFECYCLE, List.of("spot")) : Map.of(TYPE, group.wildcards()));
        if (left.isEmpty()) {
            return 0;
        }
        left.removeAll(own(Map.of()));
        if (!spot) {
            left.removeAll(account.instances(Map.of(LIFECYCLE, List.of("spot", "capacity-block"))));
        }
        long vcpus = 0;
        while (!left.isEmpty()) {
            String first = left.iterator().next();
            String type = account.typeOf(first);
            int before = left.size();
            left.remove(first);
            left.removeAll(account.instances(Map.of(TYPE, List.of(type))));
            if (VcpuQuota.of(type).equals(Optional.of(group))) {
                vcpus += (long) (before - left.size()) * account.vcpusOf(type);
            }
        }
        return vcpus;
    }

    private Set<String> own(Map<String, List<String>> filters) {
        Map<String, List<String>> all = new TreeMap<>(filters);
        all.put("tag:" + ClusterConfig.STACK_TAG, List.of(ClusterConfig.stackTag()));
        return account.instances(all);
    }
}

package dev.fabricbench.engine.module.facts;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Whether the host is a container or a virtual machine. What is not recognised stays undefined. */
final class VirtualFacts {
    private static final Map<String, String> BY_VENDOR = Map.of(
            "Amazon EC2", "kvm",
            "QEMU", "kvm",
            "Google", "kvm",
            "OpenStack Foundation", "openstack",
            "Microsoft Corporation", "VirtualPC",
            "VMware, Inc.", "VMware",
            "innotek GmbH", "virtualbox",
            "Xen", "xen");

    private VirtualFacts() {}

    static void addTo(Map<String, @Nullable Object> facts, RawFacts survey) {
        String type = survey.exists("/.dockerenv")
                ? "docker"
                : survey.exists("/run/.containerenv")
                        ? "podman"
                        : BY_VENDOR.get(survey.text("/sys/class/dmi/id/sys_vendor"));
        if (type != null) {
            facts.put("virtualization_type", type);
            facts.put("virtualization_role", "guest");
        } else if (survey.text("/proc/cpuinfo").contains(" fpu ")
                && !survey.text("/proc/cpuinfo").contains(" hypervisor")) {
            boolean hostsGuests = survey.exists("/sys/module/kvm");
            facts.put("virtualization_type", hostsGuests ? "kvm" : "NA");
            facts.put("virtualization_role", hostsGuests ? "host" : "NA");
        }
    }
}

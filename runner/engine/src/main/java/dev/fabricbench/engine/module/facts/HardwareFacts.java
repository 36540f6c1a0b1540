package dev.fabricbench.engine.module.facts;

import dev.fabricbench.engine.module.node.Lines;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/** Processors, memory and the machine's make. */
final class HardwareFacts {
    private static final List<String> FIRMWARE = List.of(
            "product_name",
            "product_version",
            "product_serial",
            "product_uuid",
            "bios_vendor",
            "bios_version",
            "bios_date",
            "board_vendor",
            "board_asset_tag",
            "chassis_vendor",
            "chassis_asset_tag");

    private HardwareFacts() {}

    static void addTo(Map<String, @Nullable Object> facts, RawFacts survey) {
        addProcessors(facts, survey);
        addMemory(facts, survey.settings("/proc/meminfo", ':'));
        FIRMWARE.forEach(name -> facts.put(name, firmware(survey, name)));
        facts.put("system_vendor", firmware(survey, "sys_vendor"));
        facts.put("uptime_seconds", NumberUtils.toLong(StringUtils.substringBefore(survey.text("/proc/uptime"), ".")));
        List<String> load = survey.words("/proc/loadavg");
        if (load.size() > 2) {
            facts.put(
                    "loadavg",
                    new TreeMap<>(Map.of(
                            "1m",
                            Double.valueOf(load.get(0)),
                            "5m",
                            Double.valueOf(load.get(1)),
                            "15m",
                            Double.valueOf(load.get(2)))));
        }
    }

    private static String firmware(RawFacts survey, String name) {
        String value = survey.text("/sys/class/dmi/id/" + name);
        return value.isEmpty() ? "NA" : value;
    }

    private static void addProcessors(Map<String, @Nullable Object> facts, RawFacts survey) {
        List<Map<String, String>> processors = Stream.of(
                        survey.text("/proc/cpuinfo").split("\n\n", -1))
                .map(block -> Lines.settings(block, ':'))
                .filter(block -> block.containsKey("processor"))
                .toList();
        if (processors.isEmpty()) {
            return;
        }
        Map<String, String> first = processors.get(0);
        // Arm lists no sockets: each processor then counts as one with a single core.
        long sockets = processors.stream()
                .map(processor -> processor.getOrDefault("physical id", processor.get("processor")))
                .distinct()
                .count();
        long cores = Math.max(1, NumberUtils.toLong(first.get("cpu cores")));
        long threads = Math.max(1, NumberUtils.toLong(first.get("siblings")) / cores);
        facts.put(
                "processor",
                processors.stream()
                        .flatMap(processor -> Stream.of("processor", "vendor_id", "model name")
                                .map(processor::get))
                        .filter(Objects::nonNull)
                        .toList());
        facts.put("processor_count", sockets);
        facts.put("processor_cores", cores);
        facts.put("processor_threads_per_core", threads);
        facts.put("processor_vcpus", (long) processors.size());
        String allowed = survey.settings("/proc/self/status", ':').getOrDefault("Cpus_allowed", "0");
        facts.put("processor_nproc", (long)
                Math.min(processors.size(), new BigInteger(allowed.replace(",", ""), 16).bitCount()));
        facts.put("flags", Lines.words(first.getOrDefault("flags", "")));
    }

    private static void addMemory(Map<String, @Nullable Object> facts, Map<String, String> memory) {
        Function<String, Long> mebibytes =
                name -> NumberUtils.toLong(StringUtils.substringBefore(memory.get(name), " ")) / 1024;
        long total = mebibytes.apply("MemTotal");
        long free = mebibytes.apply("MemFree");
        long reclaimable = free + mebibytes.apply("Cached") + mebibytes.apply("Buffers");
        long swap = mebibytes.apply("SwapTotal");
        long freeSwap = mebibytes.apply("SwapFree");
        facts.put("memtotal_mb", total);
        facts.put("memfree_mb", free);
        facts.put("swaptotal_mb", swap);
        facts.put("swapfree_mb", freeSwap);
        facts.put(
                "memory_mb",
                new TreeMap<>(Map.of(
                        "real", new TreeMap<>(Map.of("total", total, "used", total - free, "free", free)),
                        "nocache", new TreeMap<>(Map.of("used", total - reclaimable, "free", reclaimable)),
                        "swap",
                                new TreeMap<>(Map.of(
                                        "total",
                                        swap,
                                        "used",
                                        swap - freeSwap,
                                        "free",
                                        freeSwap,
                                        "cached",
                                        mebibytes.apply("SwapCached"))))));
    }
}

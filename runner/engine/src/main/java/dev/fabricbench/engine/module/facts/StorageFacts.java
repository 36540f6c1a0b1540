package dev.fabricbench.engine.module.facts;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/** Mounted file systems and block devices. */
final class StorageFacts {
    private static final List<String> UNITS = List.of("Bytes", "KB", "MB", "GB", "TB", "PB", "EB");

    private StorageFacts() {}

    static void addTo(Map<String, @Nullable Object> facts, RawFacts survey) {
        facts.put(
                "mounts",
                survey.rows("/proc/mounts").stream()
                        .filter(row -> row.size() == 6 && !row.get(2).equals("none"))
                        .filter(row -> row.get(0).startsWith("/") || row.get(0).contains(":/"))
                        .map(row -> mount(row, survey))
                        .toList());
        Map<String, Object> devices = new LinkedHashMap<>();
        survey.namesBetween("/sys/block/", "/removable").forEach(name -> devices.put(name, device(name, survey)));
        facts.put("devices", devices);
    }

    private static Map<String, Object> mount(List<String> row, RawFacts survey) {
        String point = row.get(1).replace("\\040", " ");
        Map<String, Object> mount = new LinkedHashMap<>();
        mount.put("mount", point);
        mount.put("device", row.get(0));
        mount.put("fstype", row.get(2));
        mount.put("options", row.get(3));
        mount.put("dump", Long.valueOf(row.get(4)));
        mount.put("passno", Long.valueOf(row.get(5)));
        mount.put("uuid", survey.settings("uuids", ' ').getOrDefault(row.get(0), "N/A"));
        survey.text("capacity")
                .lines()
                .map(line -> line.split(" ", 6))
                .filter(capacity -> capacity.length == 6 && capacity[5].equals(point))
                .findFirst()
                .ifPresent(capacity -> addCapacity(
                        mount,
                        Stream.of(capacity)
                                .limit(5)
                                .mapToLong(NumberUtils::toLong)
                                .toArray()));
        return mount;
    }

    /** The figures are the block size, all and available blocks, and all and available inodes. */
    private static void addCapacity(Map<String, Object> mount, long[] figures) {
        mount.put("size_total", figures[0] * figures[1]);
        mount.put("size_available", figures[0] * figures[2]);
        mount.put("block_size", figures[0]);
        mount.put("block_total", figures[1]);
        mount.put("block_available", figures[2]);
        mount.put("block_used", figures[1] - figures[2]);
        mount.put("inode_total", figures[3]);
        mount.put("inode_available", figures[4]);
        mount.put("inode_used", figures[3] - figures[4]);
    }

    private static Map<String, @Nullable Object> device(String name, RawFacts survey) {
        String folder = "/sys/block/" + name + "/";
        Map<String, @Nullable Object> device = extent(folder, survey);
        device.put("sectorsize", survey.text(folder + "queue/logical_block_size"));
        device.put("removable", survey.text(folder + "removable"));
        device.put("rotational", survey.text(folder + "queue/rotational"));
        device.put("model", survey.sections().get(folder + "device/model"));
        device.put("vendor", survey.sections().get(folder + "device/vendor"));
        Map<String, Object> partitions = new LinkedHashMap<>();
        for (String partition : survey.namesBetween(folder, "/start")) {
            Map<String, @Nullable Object> values = extent(folder + partition + "/", survey);
            values.put("start", survey.text(folder + partition + "/start"));
            partitions.put(partition, values);
        }
        device.put("partitions", partitions);
        return device;
    }

    private static Map<String, @Nullable Object> extent(String folder, RawFacts survey) {
        long sectors = NumberUtils.toLong(survey.text(folder + "size"));
        long bytes = sectors * 512;
        int unit = bytes == 0 ? 0 : (63 - Long.numberOfLeadingZeros(bytes)) / 10;
        BigDecimal scaled =
                BigDecimal.valueOf(bytes).divide(BigDecimal.valueOf(1L << (10 * unit)), 2, RoundingMode.HALF_EVEN);
        Map<String, @Nullable Object> extent = new LinkedHashMap<>();
        extent.put("sectors", sectors);
        extent.put("size", scaled + " " + UNITS.get(unit));
        return extent;
    }
}

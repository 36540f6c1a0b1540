package dev.fabricbench.engine.module.node;

import static dev.fabricbench.remote.problem.ProblemException.failed;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.apache.commons.lang3.StringUtils;

/**
 * What stat(2) says about a file on a node. Owner and group are numbers where they have no name.
 *
 * @param version size, inode and time of change as printed, which differ after any write
 */
public record FileStatus(
        long size,
        int rawMode,
        long uid,
        long gid,
        String owner,
        String group,
        long inode,
        long device,
        long links,
        double accessed,
        double modified,
        double statusChanged,
        long blocks,
        long blockSize,
        String version) {

    private static final Map<String, Integer> KINDS = new TreeMap<>(
            Map.of("isfifo", 0x1, "ischr", 0x2, "isdir", 0x4, "isblk", 0x6, "isreg", 0x8, "islnk", 0xA, "issock", 0xC));
    private static final List<String> PERMISSIONS_FROM_LOWEST_BIT =
            List.of("xoth", "woth", "roth", "xgrp", "wgrp", "rgrp", "xusr", "wusr", "rusr");

    /** Reads a line that {@code describe} in files.sh printed. Names cannot hold a colon. */
    public static FileStatus parse(String line) {
        String[] field = line.strip().replace(',', '.').split(":", -1);
        if (field.length != 14) {
            throw failed("cannot read what stat printed on the node: '" + StringUtils.abbreviate(line, 200) + "'.");
        }
        return new FileStatus(
                Long.parseLong(field[0]),
                Integer.parseInt(field[3], 16),
                Long.parseLong(field[4]),
                Long.parseLong(field[5]),
                field[6].equals("UNKNOWN") ? field[4] : field[6],
                field[7].equals("UNKNOWN") ? field[5] : field[7],
                Long.parseUnsignedLong(field[1]),
                Long.parseUnsignedLong(field[8]),
                Long.parseLong(field[9]),
                Double.parseDouble(field[10]),
                Double.parseDouble(field[2]),
                Double.parseDouble(field[11]),
                Long.parseLong(field[12]),
                Long.parseLong(field[13]),
                String.join(":", Arrays.copyOf(line.split(":", -1), 3)));
    }

    public int permissions() {
        return rawMode & 07777;
    }

    public boolean isDirectory() {
        return is("isdir");
    }

    public boolean isRegular() {
        return is("isreg");
    }

    public boolean isLink() {
        return is("islnk");
    }

    public boolean isSameFileAs(FileStatus other) {
        return inode == other.inode && device == other.device;
    }

    /** The word that the file module uses for this kind of file. */
    public String state() {
        if (isLink()) {
            return "link";
        }
        if (isDirectory()) {
            return "directory";
        }
        return links > 1 ? "hard" : "file";
    }

    /** The return values of modules that manage a file. */
    public Map<String, Object> summary() {
        Map<String, Object> values = new LinkedHashMap<>();
        values.put("uid", uid);
        values.put("gid", gid);
        values.put("owner", owner);
        values.put("group", group);
        values.put("mode", (permissions() > 0777 ? "0" : "") + FileMode.format(permissions()));
        values.put("state", state());
        values.put("size", size);
        return values;
    }

    /** The return values of stat and find. */
    public Map<String, Object> details() {
        Map<String, Object> values = new LinkedHashMap<>();
        values.put("mode", FileMode.format(permissions()));
        KINDS.keySet().forEach(kind -> values.put(kind, is(kind)));
        values.put("uid", uid);
        values.put("gid", gid);
        values.put("pw_name", owner);
        values.put("gr_name", group);
        values.put("size", size);
        values.put("inode", inode);
        values.put("dev", device);
        values.put("nlink", links);
        values.put("atime", accessed);
        values.put("mtime", modified);
        values.put("ctime", statusChanged);
        values.put("blocks", blocks);
        values.put("block_size", blockSize);
        for (int bit = 0; bit < PERMISSIONS_FROM_LOWEST_BIT.size(); bit++) {
            values.put(PERMISSIONS_FROM_LOWEST_BIT.get(bit), (rawMode & (1 << bit)) != 0);
        }
        values.put("isuid", (rawMode & 04000) != 0);
        values.put("isgid", (rawMode & 02000) != 0);
        return values;
    }

    private boolean is(String kind) {
        return Objects.equals(KINDS.get(kind), rawMode >> 12);
    }
}

package dev.fabricbench.bench.fabric;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The speed and width of a PCIe link.
 *
 * @param gigatransfers a second on each lane
 */
public record PciLink(double gigatransfers, int lanes) {
    private static final Pattern SPEED = Pattern.compile("(\\d{1,3}(?:\\.\\d)?) ?GT/s.*");

    /** What is left beside headers and flow control with packets of 256 bytes, as UCX reckons it. */
    private static final double PAYLOAD_SHARE = 0.895;

    /** Nothing for a virtual function's link, which is of unknown speed and has 0 or 255 lanes. */
    static Optional<PciLink> read(ProbeOutput files, String prefix) {
        return files.text(prefix + "_link_speed")
                .map(SPEED::matcher)
                .filter(Matcher::matches)
                .flatMap(speed -> files.number(prefix + "_link_width")
                        .filter(lanes -> lanes >= 1 && lanes <= 32)
                        .map(lanes -> new PciLink(Double.parseDouble(speed.group(1)), lanes.intValue())));
    }

    /** The bytes a second that it carries in each direction. */
    public double capacity() {
        double coding = gigatransfers < 8 ? 8.0 / 10 : 128.0 / 130;
        return gigatransfers * 1e9 / 8 * lanes * coding * PAYLOAD_SHARE;
    }

    /** The most that two ends can agree on. */
    PciLink commonWith(PciLink other) {
        return new PciLink(Math.min(gigatransfers, other.gigatransfers), Math.min(lanes, other.lanes));
    }

    @Override
    public String toString() {
        return Double.toString(gigatransfers).replaceFirst("\\.0$", "") + " GT/s x" + lanes;
    }
}

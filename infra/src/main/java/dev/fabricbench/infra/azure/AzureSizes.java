package dev.fabricbench.infra.azure;

import dev.fabricbench.infra.config.InvalidValueException;
import dev.fabricbench.infra.config.Parsers;
import java.util.regex.Pattern;

/** Which virtual machine sizes have InfiniBand. */
final class AzureSizes {
    static final String DEFAULT = "Standard_HB176-24rs_v4";

    private static final Pattern WITH_INFINIBAND = sizes(
            "HC44(-(16|32))?rs",
            "HB120(-(16|32|64|96))?rs_v[23]",
            "HB176(-(24|48|96|144))?rs_v4",
            "HX176(-(24|48|96|144))?rs",
            "HB368(-(48|96|144|192|240|288|336))?rs_v5",
            "ND96asr_v4",
            "ND96amsr_A100_v4",
            "ND96isr_(H100|H200|MI300X)_v5");

    /** Today's families, where the letter r after the core count is what marks RDMA. */
    private static final Pattern WITHOUT_INFINIBAND =
            sizes("([ABGHLM]|[DE][CS]?|F[SX]?|GS|N[CDGPV]C?)\\d+(-\\d+)?[a-qs-z]*(_.*)?");

    private static final Pattern NVME_ONLY = sizes("HB368(-\\d+)?rs_v5");

    private static final Pattern AMD_GPUS = sizes("ND96isr_MI300X_v5");

    private AzureSizes() {}

    static String parse(String text) {
        String size = Parsers.matching("(?i)Standard_[\\w-]+", "a size such as " + DEFAULT)
                .parse(text);
        if (WITHOUT_INFINIBAND.matcher(size).matches()) {
            throw new InvalidValueException(
                    size + " has no InfiniBand. Take an HB, HC, HX or ND size with an r, such as " + DEFAULT + ".");
        }
        return size;
    }

    static boolean isKnown(String size) {
        return WITH_INFINIBAND.matcher(size).matches();
    }

    static boolean bootsFromNvme(String size) {
        return NVME_ONLY.matcher(size).matches();
    }

    static boolean hasAmdGpus(String size) {
        return AMD_GPUS.matcher(size).matches();
    }

    private static Pattern sizes(String... patterns) {
        return Pattern.compile("(?i)Standard_(" + String.join("|", patterns) + ")");
    }
}

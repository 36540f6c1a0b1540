package dev.fabricbench.infra.azure.check;

import dev.fabricbench.infra.config.Parsers;
import dev.fabricbench.infra.config.Settings;
import java.net.URI;

/** The addresses of Azure Resource Manager and of the Retail Prices API. */
public record Endpoints(URI management, URI prices) {
    /** The defaults are those of the cloud that the region belongs to. */
    public static Endpoints read(Settings settings, String location) {
        String management = location.matches("(usgov|usdod).*")
                ? "https://management.usgovcloudapi.net"
                : location.startsWith("china") ? "https://management.chinacloudapi.cn" : "https://management.azure.com";
        return new Endpoints(
                settings.optional("managementUrl", Endpoints::parse).orElse(URI.create(management)),
                settings.optional("pricesUrl", Endpoints::parse).orElse(URI.create("https://prices.azure.com")));
    }

    /** A token never leaves this machine unencrypted. */
    private static URI parse(String text) {
        return URI.create(Parsers.matching(
                        "(https://[A-Za-z0-9][A-Za-z0-9.-]*|http://127\\.0\\.0\\.1)(:\\d{1,5})?/?",
                        "an https address without a path")
                .parse(text));
    }
}

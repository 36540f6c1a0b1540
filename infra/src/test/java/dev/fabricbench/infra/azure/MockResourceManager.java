package dev.fabricbench.infra.azure;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/**
 * Azure Resource Manager and the Retail Prices API on loopback, for a subscription that has what the default stack needs.
 *
 * <p>Paths, versions and fields follow Azure/azure-rest-api-specs: ResourceSkus_List 2021-07-01; Usage_List,
 * VirtualMachineScaleSets_ListByLocation and VirtualMachineImages_List and _Get 2023-03-01; MarketplaceAgreements_Get
 * 2021-01-01; and Permissions 2022-04-01. The figures are made up. Every list comes one entry a page.
 */
final class MockResourceManager implements AutoCloseable {
    static final String TOKEN = "MARKER-token";
    static final String SKUS = "Microsoft.Compute/skus";
    static final String USAGES = "Microsoft.Compute/locations/eastus/usages";
    static final String ADDRESSES = "Microsoft.Network/locations/eastus/usages";
    static final String SCALE_SETS = "Microsoft.Compute/locations/eastus/virtualMachineScaleSets";
    static final String VERSIONS =
            "Microsoft.Compute/locations/eastus/publishers/microsoft-dsvm/artifacttypes/vmimage/offers/ubuntu-hpc/skus/2404/versions";
    static final String IMAGE = VERSIONS + "/24.4.2026101001";
    static final String TERMS =
            "Microsoft.MarketplaceOrdering/offerTypes/virtualmachine/publishers/p/offers/o/plans/n/agreements/current";
    static final String PERMISSIONS = "Microsoft.Authorization/permissions";
    static final String PRICES = "/api/retail/prices";

    private record Reply(int status, String body) {}

    /** Each as its method, path and query, and its Authorization header. */
    final List<String> requests = new CopyOnWriteArrayList<>();

    private final HttpServer server;
    private final Map<String, IntFunction<Reply>> replies = new ConcurrentHashMap<>();

    MockResourceManager() {
        try {
            server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.createContext("/", this::serve);
        server.start();
        list(SKUS, "{'resourceType': 'disks', 'name': 'Premium_LRS'}", size("Standard_HB176-24rs_v4", "", ""));
        list(USAGES, usage("cores", 8, 1000), usage("lowPriorityCores", 0, 3), usage("standardHBv4Family", 0, 704));
        list(ADDRESSES, usage("PublicIPAddresses", 2, 20));
        list(SCALE_SETS);
        list(PERMISSIONS, "{'actions': ['*'], 'notActions': []}");
        list(
                PRICES,
                price("HBv4 Series Windows", "HB176-24rs v4", 15.3),
                price("HBv4 Series", "HB176-24rs v4 Low Priority", 1.44),
                price("HBv4 Series", "HB176-24rs v4", 7.2),
                price("HBv4 Series", "HB176-24rs v4 Spot", 1.3305));
        answer(VERSIONS, 200, "[{'name': '24.4.2026101001'}, {'name': '24.4.999'}]");
        answer(IMAGE, 200, "{'properties': {'hyperVGeneration': 'V2', 'architecture': 'x64'}}");
    }

    /** The keys that point a stack here. */
    List<String> keys() {
        return List.of("managementUrl=" + url(), "pricesUrl=" + url());
    }

    /** Single quotes stand for double ones. */
    void answer(String path, int status, String body) {
        replies.put(whole(path), page -> new Reply(status, body.replace('\'', '"')));
    }

    void list(String path, String... entries) {
        String form = path.equals(PRICES) ? "{'Items': [%s], 'NextPageLink': %s}" : "{'value': [%s], 'nextLink': %s}";
        replies.put(whole(path), page -> {
            String next = page + 1 < entries.length ? "'" + url() + whole(path) + "?page=" + (page + 1) + "'" : "null";
            return new Reply(
                    200,
                    form.formatted(entries.length == 0 ? "" : entries[page], next)
                            .replace('\'', '"'));
        });
    }

    static String size(String name, String restriction, String capabilities) {
        String all = Stream.of(("vCPUs=176 vCPUsAvailable=24 HyperVGenerations=V2 " + capabilities).split(" "))
                .map(pair -> "{'name': '%s', 'value': '%s'}".formatted((Object[]) pair.split("=")))
                .collect(joining(","));
        return """
                {'resourceType': 'virtualMachines', 'name': '%s', 'family': 'standardHBv4Family', 'restrictions': [%s],
                 'locationInfo': [{'location': 'eastus', 'zones': ['3', '1']}], 'capabilities': [%s]}""".formatted(name, restriction, all);
    }

    static String usage(String name, int used, int limit) {
        return "{'name': {'value': '%s', 'localizedValue': 'Title'}, 'currentValue': %s, 'limit': %s, 'unit': 'Count'}"
                .formatted(name, used, limit);
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private static String price(String product, String sku, double price) {
        return "{'productName': 'Virtual Machines %s', 'skuName': '%s', 'retailPrice': %s}"
                .formatted(product, sku, price);
    }

    private String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    private static String whole(String path) {
        return path.startsWith("/") ? path : "/subscriptions/sub-1/providers/" + path;
    }

    private void serve(HttpExchange exchange) throws IOException {
        URI address = exchange.getRequestURI();
        String authorization = exchange.getRequestHeaders().getFirst("Authorization");
        requests.add(
                exchange.getRequestMethod() + " " + address.getPath() + "?" + address.getQuery() + " " + authorization);
        int page = address.getQuery().startsWith("page=")
                ? Integer.parseInt(address.getQuery().substring(5))
                : 0;
        Reply reply = !address.getPath().equals(PRICES) && !("Bearer " + TOKEN).equals(authorization)
                ? new Reply(401, "")
                : replies.getOrDefault(
                                address.getPath(), any -> new Reply(404, "{\"error\": {\"code\": \"NotFound\"}}"))
                        .apply(page);
        // Without this, each reply on a kept connection waits for a delayed acknowledgement.
        exchange.getResponseHeaders().set("Connection", "close");
        exchange.sendResponseHeaders(reply.status(), 0);
        exchange.getResponseBody().write(reply.body().getBytes(UTF_8));
        exchange.close();
    }
}

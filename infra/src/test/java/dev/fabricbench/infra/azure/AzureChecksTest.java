package dev.fabricbench.infra.azure;

import static dev.fabricbench.infra.azure.MockResourceManager.ADDRESSES;
import static dev.fabricbench.infra.azure.MockResourceManager.IMAGE;
import static dev.fabricbench.infra.azure.MockResourceManager.PERMISSIONS;
import static dev.fabricbench.infra.azure.MockResourceManager.PRICES;
import static dev.fabricbench.infra.azure.MockResourceManager.SCALE_SETS;
import static dev.fabricbench.infra.azure.MockResourceManager.SKUS;
import static dev.fabricbench.infra.azure.MockResourceManager.TERMS;
import static dev.fabricbench.infra.azure.MockResourceManager.TOKEN;
import static dev.fabricbench.infra.azure.MockResourceManager.USAGES;
import static dev.fabricbench.infra.azure.MockResourceManager.VERSIONS;
import static dev.fabricbench.infra.azure.MockResourceManager.size;
import static dev.fabricbench.infra.azure.MockResourceManager.usage;
import static org.assertj.core.api.Assertions.assertThat;

import com.pulumi.deployment.InvokeOptions;
import com.pulumi.resources.ComponentResourceOptions;
import dev.fabricbench.infra.azure.check.AzureChecks;
import dev.fabricbench.infra.cloud.Declared;
import dev.fabricbench.infra.config.Configs;
import dev.fabricbench.infra.config.Settings;
import dev.fabricbench.infra.outputs.StackOutputs;
import dev.fabricbench.infra.preflight.Messages;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AzureChecksTest {
    private static final String SIZE = "Standard_HB176-24rs_v4";
    private static final String SCALE_SET = "VirtualMachineScaleSet";

    private final MockResourceManager azure = new MockResourceManager();
    private final List<String> notes = new CopyOnWriteArrayList<>();
    private final List<String> warnings = new CopyOnWriteArrayList<>();

    @AfterEach
    void onlyReadsAndKeepsTheTokenToItself() {
        azure.close();
        assertThat(azure.requests).allMatch(request -> request.startsWith("GET "));
        assertThat(azure.requests).noneMatch(request -> request.contains(PRICES) && request.contains(TOKEN));
        assertThat(notes + " " + warnings).doesNotContain(TOKEN);
    }

    @Test
    void saysWhatItCheckedAndWhatTheNodesCost() {
        assertThat(declare().inventory().at("/vars/hourly_price").asDouble()).isEqualTo(7.2);

        assertThat(warnings).isEmpty();
        assertThat(String.join("\n", notes))
                .contains(
                        SIZE + " is offered in eastus",
                        "(cores) in eastus is 1000, of which others use 8, and the stack needs 352",
                        "can boot microsoft-dsvm:ubuntu-hpc:2404:latest",
                        "may assign the deadline's role",
                        "14.40 USD an hour for 2 x " + SIZE + ", and at most 86.40 USD within the ttl of 6h");
        assertThat(String.join("\n", azure.requests))
                .contains("skus?api-version=2021-07-01&$filter=location eq 'eastus'", "armSkuName eq '" + SIZE + "'");
    }

    @Test
    void asksForTheFullSizesVcpusOnTopOfWhatIsInUse() {
        azure.list(USAGES, usage("cores", 100, 400), usage("standardHBv4Family", 0, 0));

        assertThat(declare().refusal())
                .containsSubsequence(
                        "(standardHBv4Family) in eastus is 0", "Ask for 352", "(cores)", "Ask for 452", "portal");
    }

    @Test
    void spotHasItsOwnQuotaAndPrice() {
        assertThat(declare("spot=true").refusal()).contains("lowPriorityCores").doesNotContain("HBv4Family");
        assertThat(notes).anyMatch(note -> note.contains("2.67 USD an hour") && note.contains("Spot price"));
    }

    @Test
    void itsOwnNodesDoNotCountAgainstAStack() {
        azure.list(SCALE_SETS, scaleSet("someone/else", 9, ""), scaleSet("fabricbench/test", 2, ""));
        azure.list(USAGES, usage("cores", 352, 528), usage("standardHBv4Family", 352, 528));

        assertThat(declare("nodes=3").all(SCALE_SET)).hasSize(1);
        assertThat(declare("nodes=4").refusal()).contains("Ask for 704");
    }

    @Test
    void runningNodesCanAlwaysGetMoreTime() {
        azure.list(SCALE_SETS, scaleSet("fabricbench/test", 2, ""));
        azure.list(USAGES, usage("cores", 352, 0));
        azure.answer(VERSIONS, 404, "{'error': {'code': 'NotFound'}}");

        assertThat(declare("ttl=8h").all(SCALE_SET)).hasSize(1);
    }

    @Test
    void useThatMayBeItsOwnIsNoSureRefusal() {
        azure.answer(SCALE_SETS, 403, "");
        azure.list(USAGES, usage("cores", 352, 352), usage("standardHBv4Family", 352, 352));

        assertThat(declare().all(SCALE_SET)).hasSize(1);
        assertThat(declare("nodes=3").refusal()).contains("Ask for 528");
    }

    @Test
    void addressesForEachNodeNeedQuotaAndCannotBeTakenAway() {
        assertThat(declare("publicIpPerNode=true", "nodes=20").refusal()).contains("(PublicIPAddresses)", "Ask for 22");

        azure.list(
                SCALE_SETS,
                scaleSet("fabricbench/test", 2, ", 'networkProfile': {'publicIPAddressConfiguration': {}}"));
        assertThat(declare().refusal()).contains("To turn publicIpPerNode off, run pulumi destroy");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            size=Standard_HB120rs_v3 | ""                                                  | ""                       | is not offered in eastus
            zone=2    | ""                                                                 | ""                       | zone 2 of eastus. Remove zone, or take 1 or 3.
            zone=1    | {'type': 'Zone', 'restrictionInfo': {'zones': ['1']}}              | ""                       | zone 1 of eastus. Remove zone, or take 3.
            nodes=2   | {'type': 'Location', 'reasonCode': 'NotAvailableForSubscription'}  | ""                       | (NotAvailableForSubscription). Ask for access
            spot=true | ""                                                                 | LowPriorityCapable=False | does not sell
            nodes=2   | ""                                                                 | DiskControllerTypes=NVMe | boots from NVMe only
            nodes=2   | ""                                                                 | CpuArchitectureType=Arm64 | which is for x64
            imagePlan=p:o:n | ""                                                           | ""                       | Remove imagePlan
            image=a:b:c:latest | ""                                                        | ""                       | has no image a:b:c:latest
            """)
    void refusesBeforeAnyResource(String key, String restriction, String capability, String reason) {
        azure.list(SKUS, size(SIZE, restriction, capability));

        assertThat(declare(key).refusal()).contains(reason);
    }

    @Test
    void aClosedZoneDoesNotMatterToAStackWithoutOne() {
        azure.list(SKUS, size(SIZE, "{'type': 'Zone', 'restrictionInfo': {'zones': ['1', '3']}}", ""));

        assertThat(declare().all(SCALE_SET)).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource({
        "/subscriptions/s/resourceGroups/g/providers/Microsoft.Compute/images/i, /subscriptions/s/resourceGroups/g/providers/Microsoft.Compute/images/i",
        "/subscriptions/s/resourceGroups/g/providers/Microsoft.Compute/galleries/a/images/i/versions/1.0.0, /subscriptions/s/resourceGroups/g/providers/Microsoft.Compute/galleries/a/images/i",
        "/CommunityGalleries/g/Images/i/Versions/latest, Microsoft.Compute/locations/eastus/CommunityGalleries/g/Images/i"
    })
    void readsTheGenerationOfAnImageById(String id, String path) {
        azure.answer(path, 200, "{'properties': {'hyperVGeneration': 'V1'}}");

        assertThat(declare("image=" + id).refusal()).contains("which is of generation V1");
    }

    @Test
    void anImageWithAPlanNeedsTheKeyAndAcceptedTerms() {
        azure.answer(IMAGE, 200, "{'properties': {'plan': {'publisher': 'p', 'product': 'o', 'name': 'n'}}}");
        azure.answer(TERMS, 200, "{'properties': {'accepted': false}}");
        assertThat(declare().refusal())
                .contains(
                        "pulumi config set imagePlan p:o:n",
                        "az vm image terms accept --publisher p --offer o --plan n");

        azure.answer(TERMS, 200, "{'properties': {'accepted': true}}");
        assertThat(declare("imagePlan=p:o:n").all(SCALE_SET)).hasSize(1);
    }

    @Test
    void aContributorNeedsASecondRoleForTheDeadline() {
        String contributor = "{'actions': ['*'], 'notActions': ['Microsoft.Authorization/*/Write']}";
        azure.list(PERMISSIONS, contributor);
        assertThat(declare().refusal()).contains("roleAssignments/write", "--scope /subscriptions/sub-1");
        assertThat(declare("ttl=none").all(SCALE_SET)).hasSize(1);

        azure.list(PERMISSIONS, contributor, "{'actions': ['Microsoft.Authorization/roleAssignments/write']}");
        assertThat(declare().all(SCALE_SET)).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            403 | {'error': {'code': 'AuthorizationFailed'}}
            404 | <html>a proxy</html>
            429 | ""
            200 | ""
            200 | {}
            200 | {'value': [], 'Items': []}
            200 | {'value': [{}], 'Items': [{}], 'nextLink': 'http://127.0.0.1:1/elsewhere'}
            """)
    void aLookUpThatFailsOnlyWarns(int status, String body) {
        // Last first, so that each fails while those that lead to it still answer.
        for (String path : List.of(PRICES, PERMISSIONS, IMAGE, VERSIONS, ADDRESSES, USAGES, SKUS)) {
            warnings.clear();
            azure.answer(path, status, body);

            assertThat(declare().all(SCALE_SET)).as(path).hasSize(1);
            assertThat(warnings).as(path).isNotEmpty().allMatch(warning -> warning.startsWith("Not checked: "));
        }
        assertThat(notes).last().asString().startsWith("Cost: unknown");
    }

    @Test
    void anAnswerThatNeverComesOnlyWarns() throws IOException {
        try (ServerSocket silent = new ServerSocket(0, 50, InetAddress.getLoopbackAddress())) {
            AzureConfig config = read(
                    "managementUrl=http://127.0.0.1:" + silent.getLocalPort(), "ttl=none", "image=https://a.b/c/d.vhd");
            Messages messages = new Messages(notes::add, warnings::add);
            new Declared(
                            signedIn(),
                            context -> new AzureChecks(
                                            config.request(), config.endpoints(), Duration.ofSeconds(1), messages)
                                    .run(InvokeOptions.Empty))
                    .all(SCALE_SET);
        }
        assertThat(warnings).isNotEmpty().allMatch(warning -> warning.contains("No answer came within 1 s"));
    }

    @Test
    void theUserCanOverruleOrSkipTheChecks() {
        azure.list(USAGES, usage("cores", 0, 10), usage("standardHBv4Family", 0, 352));
        assertThat(declare("preflight=warn").all(SCALE_SET)).hasSize(1);
        assertThat(warnings).singleElement().asString().contains("Ask for 352");

        azure.requests.clear();
        assertThat(declare("preflight=off", "hourlyPrice=5", "ttl=90m").all(SCALE_SET))
                .hasSize(1);
        assertThat(azure.requests).isEmpty();
        assertThat(notes).last().asString().contains("10.00 an hour", "at most 15.00 within the ttl of 1h30m");
    }

    private static String scaleSet(String stack, int nodes, String more) {
        return """
                {'tags': {'fabricbench-stack': '%s'}, 'sku': {'name': '%s', 'capacity': %s}, 'properties':
                 {'provisioningState': 'Succeeded', 'virtualMachineProfile': {'storageProfile': {'imageReference':
                  {'publisher': 'microsoft-dsvm', 'offer': 'ubuntu-hpc', 'sku': '2404', 'version': 'latest'}}%s}}}""".formatted(stack, SIZE, nodes, more);
    }

    private static FakeAzure signedIn() {
        FakeAzure provider = new FakeAzure();
        provider.givesToken = true;
        return provider;
    }

    private AzureConfig read(String... changes) {
        String[] keys = Stream.concat(azure.keys().stream(), Stream.of(changes)).toArray(String[]::new);
        return AzureConfig.read(Settings.of(Configs.with(keys), warning -> {}));
    }

    private Declared declare(String... changes) {
        Messages messages = new Messages(notes::add, warnings::add);
        return new Declared(
                signedIn(),
                context -> StackOutputs.export(
                        context,
                        new AzureCluster("hpc", read(changes), messages, ComponentResourceOptions.Empty).cluster()));
    }
}

package dev.fabricbench.infra.azure.check;

import com.pulumi.azurenative.authorization.AuthorizationFunctions;
import com.pulumi.azurenative.authorization.inputs.GetClientTokenPlainArgs;
import com.pulumi.deployment.InvokeOptions;
import com.pulumi.resources.InvokeArgs;
import dev.fabricbench.infra.config.ClusterConfig;
import dev.fabricbench.infra.preflight.LookupException;
import dev.fabricbench.infra.preflight.Messages;
import dev.fabricbench.infra.preflight.Preflight;
import dev.fabricbench.infra.preflight.Price;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/** Runs every check of a stack with the provider's own sign-in. */
public record AzureChecks(Request request, Endpoints endpoints, Duration patience, Messages messages) {
    /** Throws if Azure is sure to refuse the stack. Returns the price of one node, if there is one to be had. */
    public Optional<BigDecimal> run(InvokeOptions options) {
        Preflight preflight = new Preflight(request.cluster().preflight(), messages);
        Optional<Size> size = preflight
                .lookUp("the size, quota, image, permissions and price", () -> signIn(options))
                .flatMap(subscription -> check(subscription, preflight));
        PriceList prices = new PriceList(new RestApi(endpoints.prices(), Optional.empty(), patience));
        // The price list knows a size only in Azure's own spelling.
        Optional<BigDecimal> price = Price.announce(
                request.cluster(),
                () -> size.flatMap(known -> preflight.lookUp(
                        "the price", () -> prices.of(known.name(), request.location(), request.spot()))),
                messages);
        preflight.finish();
        return price;
    }

    /** The token reaches no state, output or log. */
    private Subscription signIn(InvokeOptions options) {
        String subject = "the sign-in";
        String id = LookupException.await(
                        subject, AuthorizationFunctions.getClientConfigPlain(InvokeArgs.Empty, options), patience)
                .subscriptionId();
        String token = LookupException.await(
                        subject,
                        AuthorizationFunctions.getClientTokenPlain(GetClientTokenPlainArgs.Empty, options),
                        patience)
                .token();
        if (StringUtils.isAnyBlank(id, token) || !StringUtils.isAsciiPrintable(token)) {
            throw LookupException.because(subject, "The provider gave no subscription or no token.");
        }
        return new Subscription(
                new RestApi(endpoints.management(), Optional.of(token), patience), id, request.location());
    }

    private Optional<Size> check(Subscription subscription, Preflight preflight) {
        Optional<Optional<OwnNodes>> search = preflight.lookUp(
                "whether the stack has nodes already", () -> OwnNodes.find(subscription, ClusterConfig.stackTag()));
        Optional<OwnNodes> own = search.flatMap(found -> found);
        Optional<List<Size>> sizes =
                preflight.lookUp("the size, its quota and its price", () -> Size.all(subscription));
        Optional<Size> size = sizes.flatMap(all -> Size.named(request.cluster().size(), all));
        // Nothing may keep a user from moving the deadline of nodes that are running.
        if (own.filter(nodes -> nodes.satisfy(request)).isPresent()) {
            preflight.passed("the stack has its nodes already, and needs no more quota.");
            return size;
        }
        if (!request.publicIpPerNode()
                && own.filter(OwnNodes::havePublicAddresses).isPresent()) {
            preflight.refuse("Azure cannot add the load balancer's way out while nodes have addresses of their own."
                    + " To turn publicIpPerNode off, run pulumi destroy first.");
        }
        QuotaCheck quota = new QuotaCheck(subscription, request, own, search.isPresent(), preflight);
        sizes.ifPresent(all -> {
            OfferCheck.run(request, size, preflight);
            size.ifPresent(known -> quota.vcpus(known, all));
        });
        quota.addresses();
        request.image().ifPresent(image -> new ImageCheck(subscription, request, preflight).run(image, size));
        if (request.cluster().ttl().isPresent()) {
            RoleCheck.run(subscription, preflight);
        }
        return size;
    }
}

package dev.fabricbench.engine.template.library;

import dev.fabricbench.engine.template.TemplateException;
import dev.fabricbench.engine.template.language.Builtin;
import dev.fabricbench.engine.template.language.Call;
import dev.fabricbench.engine.template.python.Numbers;
import dev.fabricbench.engine.template.python.Python;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The filters of the collection ansible.utils that cluster roles use. What is no address gives false. */
enum NetworkFilter implements Builtin {
    IPADDR("query?"),
    IPV4("query?"),
    IPV6("query?"),
    IPMATH("amount"),
    IPSUBNET("query? index??"),
    NTHHOST("query");

    private final String signature;

    NetworkFilter(String signature) {
        this.signature = signature;
    }

    @Override
    public String signature() {
        return signature;
    }

    @Override
    public @Nullable Object apply(Call call) {
        String query = Python.str(call.get("query", ""));
        if (!(call.subject() instanceof String || call.subject() instanceof Long || call.subject() instanceof List)) {
            throw Python.expected("an address or a list of them", call.subject());
        }
        return switch (this) {
            case IPADDR, IPV4, IPV6 -> query(call.subject(), query);
            case IPMATH ->
                require(call.text()).plus(Numbers.toBig(call.get("amount"))).host();
            case IPSUBNET ->
                IpNetwork.parse(call.text())
                        .map(network -> subnet(network.first(), query, call))
                        .orElse(false);
            case NTHHOST ->
                IpNetwork.parse(call.text())
                        .flatMap(network -> network.nth(new BigInteger(query)))
                        .<Object>map(IpNetwork::host)
                        .orElse(false);
        };
    }

    private @Nullable Object query(@Nullable Object value, String query) {
        if (value instanceof List<?> values) {
            return new ArrayList<>(values.stream()
                    .map(each -> query(each, query))
                    .filter(Python::isTrue)
                    .toList());
        }
        IpNetwork network = IpNetwork.parse(Python.str(value)).orElse(null);
        if (network == null || (this != IPADDR && network.bits() != (this == IPV4 ? 32 : 128))) {
            return false;
        }
        return new NetworkQuery(network, Python.str(value)).answer(query);
    }

    private static Object subnet(IpNetwork network, String query, Call call) {
        if (query.isEmpty()) {
            return network.subnet();
        }
        if (!query.matches("\\d{1,3}")) {
            IpNetwork outer = require(query);
            if (!outer.contains(network)) {
                throw new TemplateException(network.subnet() + " is not in the subnet " + outer.subnet());
            }
            return network.after(outer.first())
                    .divide(network.size())
                    .add(BigInteger.ONE)
                    .toString();
        }
        int prefix = Integer.parseInt(query);
        return prefix > network.bits()
                ? false
                : network.isSingle()
                        ? supernet(network, prefix, call.integer("index", 0))
                        : part(network, prefix, call);
    }

    private static Object supernet(IpNetwork host, int prefix, int index) {
        int length = index < 0 ? host.bits() + index : prefix + index;
        if (length < prefix || length >= host.bits() || index > host.bits() / 2) {
            throw new TemplateException("the address has no such network");
        }
        return host.withPrefix(length).subnet();
    }

    private static Object part(IpNetwork network, int prefix, Call call) {
        if (prefix < network.prefix()) {
            throw new TemplateException("a /" + prefix + " does not fit in " + network.subnet());
        }
        BigInteger size = network.withPrefix(prefix).size();
        if (call.get("index") == null) {
            return network.size().divide(size).toString();
        }
        return network.nth(size.multiply(new BigInteger(Python.str(call.get("index")))))
                .<Object>map(start -> start.withPrefix(prefix).cidr())
                .orElse(false);
    }

    private static IpNetwork require(String text) {
        return IpNetwork.parse(text).orElseThrow(() -> new TemplateException("'" + text + "' is not an IP address"));
    }
}

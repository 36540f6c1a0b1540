package dev.fabricbench.infra.testing;

import static dev.fabricbench.infra.lab.provider.Plugins.answer;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.protobuf.Empty;
import com.google.protobuf.Struct;
import com.google.protobuf.Value;
import dev.fabricbench.infra.lab.provider.BasicProvider;
import dev.fabricbench.infra.lab.provider.Structs;
import io.grpc.stub.StreamObserver;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import pulumirpc.Provider.ConfigureRequest;
import pulumirpc.Provider.ConfigureResponse;
import pulumirpc.Provider.CreateRequest;
import pulumirpc.Provider.CreateResponse;
import pulumirpc.Provider.DeleteRequest;
import pulumirpc.Provider.DiffRequest;
import pulumirpc.Provider.DiffResponse;
import pulumirpc.Provider.InvokeRequest;
import pulumirpc.Provider.InvokeResponse;
import pulumirpc.Provider.ReadRequest;
import pulumirpc.Provider.ReadResponse;
import pulumirpc.Provider.UpdateRequest;
import pulumirpc.Provider.UpdateResponse;

/**
 * A cloud that keeps its resources in memory, and fails or stalls on demand. It proves wiring only: it has no schema,
 * and replaces nothing. Give it to {@link PulumiProject#attach}.
 */
public final class StandInProvider extends BasicProvider {
    public enum Action {
        CREATE,
        UPDATE,
        DELETE
    }

    public record Resource(String type, String name, String id, Map<String, Object> inputs) {}

    public record Operation(Action action, String type, String name) {}

    private final String name;
    private final Map<String, Function<Resource, Map<String, Object>>> outputs = new ConcurrentHashMap<>();
    private final Map<String, UnaryOperator<Map<String, Object>>> invokes = new ConcurrentHashMap<>();
    private final Map<String, Deque<Runnable>> obstacles = new ConcurrentHashMap<>();
    private final Map<String, Consumer<ObjectNode>> drifts = new ConcurrentHashMap<>();
    private final Deque<Gate> configureGates = new ConcurrentLinkedDeque<>();
    private final AtomicInteger cancellations = new AtomicInteger();
    private final Map<String, Resource> live = new ConcurrentHashMap<>();
    private final List<Operation> operations = new CopyOnWriteArrayList<>();
    private volatile Function<Resource, Map<String, Object>> otherOutputs = any -> Map.of();
    private volatile BiFunction<String, Map<String, Object>, Map<String, Object>> otherInvokes = (token, arguments) -> {
        throw new IllegalStateException("the stand-in has no answer to " + token);
    };

    /** For a package, such as {@code aws}, with the version of its SDK. */
    public StandInProvider(String name, String version) {
        super(version);
        this.name = name;
    }

    /** What a type's resources report besides their inputs. The key {@code id} replaces the id, {@code NAME-id}. */
    public StandInProvider outputs(String type, Function<Resource, Map<String, Object>> computed) {
        outputs.put(type, computed);
        return this;
    }

    /** Answers a function, such as {@code aws:index/getRegion:getRegion}. To fail, throw. */
    public StandInProvider onInvoke(String token, UnaryOperator<Map<String, Object>> reply) {
        invokes.put(token, reply);
        return this;
    }

    /** Serves the types and functions that have no answer of their own. */
    public StandInProvider otherwise(
            Function<Resource, Map<String, Object>> computed,
            BiFunction<String, Map<String, Object>, Map<String, Object>> reply) {
        otherOutputs = computed;
        otherInvokes = reply;
        return this;
    }

    /** Fails the next such operation on a resource of that type or name. Call it again to fail the one after. */
    public void failOnce(Action action, String typeOrName, String message) {
        beforeNext(action, typeOrName, () -> {
            throw new IllegalStateException(message);
        });
    }

    /** Stalls the next such operation until the gate is opened. */
    public Gate stallOnce(Action action, String typeOrName) {
        Gate gate = new Gate();
        beforeNext(action, typeOrName, gate::pass);
        return gate;
    }

    /** Stalls the next command once it has locked the stack, before it has begun any operation. */
    public Gate stallConfigure() {
        Gate gate = new Gate();
        configureGates.add(gate);
        return gate;
    }

    /** Holds a resource that an imported state knows of. */
    public void adopt(String urn, Map<String, Object> inputs) {
        store(Action.CREATE, urn, Structs.of(inputs));
    }

    /** Has a refresh find a change. Like azure-native's Read, it copies that into the stored inputs too. */
    public void changeBehindPulumisBack(String resourceName, Consumer<ObjectNode> change) {
        drifts.put(resourceName, change);
    }

    public List<Resource> resources() {
        return List.copyOf(new TreeMap<>(live).values());
    }

    /** Those that succeeded, in order. */
    public List<Operation> operations() {
        return List.copyOf(operations);
    }

    /** How often an interrupted engine has asked it to stop. */
    public int cancellations() {
        return cancellations.get();
    }

    String name() {
        return name;
    }

    /** The engine waits for this before it checks or changes a resource. */
    @Override
    public void configure(ConfigureRequest request, StreamObserver<ConfigureResponse> engine) {
        answer(engine, () -> {
            Optional.ofNullable(configureGates.poll()).ifPresent(Gate::pass);
            return ConfigureResponse.getDefaultInstance();
        });
    }

    @Override
    public void cancel(Empty request, StreamObserver<Empty> engine) {
        cancellations.incrementAndGet();
        super.cancel(request, engine);
    }

    @Override
    public void invoke(InvokeRequest request, StreamObserver<InvokeResponse> engine) {
        answer(engine, () -> {
            UnaryOperator<Map<String, Object>> reply = invokes.getOrDefault(
                    request.getTok(), arguments -> otherInvokes.apply(request.getTok(), arguments));
            return InvokeResponse.newBuilder()
                    .setReturn(Structs.of(reply.apply(plain(request.getArgs()))))
                    .build();
        });
    }

    /** Leaves it to the engine to compare the inputs. */
    @Override
    public void diff(DiffRequest request, StreamObserver<DiffResponse> engine) {
        answer(engine, DiffResponse::getDefaultInstance);
    }

    @Override
    public void create(CreateRequest request, StreamObserver<CreateResponse> engine) {
        answer(engine, () -> {
            Map<String, Object> state = store(Action.CREATE, request.getUrn(), request.getProperties());
            return CreateResponse.newBuilder()
                    .setId(state.get("id").toString())
                    .setProperties(Structs.of(state))
                    .build();
        });
    }

    @Override
    public void update(UpdateRequest request, StreamObserver<UpdateResponse> engine) {
        answer(
                engine,
                () -> UpdateResponse.newBuilder()
                        .setProperties(Structs.of(store(Action.UPDATE, request.getUrn(), request.getNews())))
                        .build());
    }

    @Override
    public void read(ReadRequest request, StreamObserver<ReadResponse> engine) {
        answer(
                engine,
                () -> ReadResponse.newBuilder()
                        .setId(live.containsKey(request.getUrn()) ? request.getId() : "")
                        .setProperties(drifted(request.getUrn(), request.getProperties()))
                        .setInputs(drifted(request.getUrn(), request.getInputs()))
                        .build());
    }

    @Override
    public void delete(DeleteRequest request, StreamObserver<Empty> engine) {
        answer(engine, () -> {
            perform(Action.DELETE, request.getUrn());
            live.remove(request.getUrn());
            return Empty.getDefaultInstance();
        });
    }

    private Struct drifted(String urn, Struct properties) {
        ObjectMapper json = new ObjectMapper();
        ObjectNode changed = json.valueToTree(plain(properties));
        drifts.getOrDefault(urn.split("::", 4)[3], none -> {}).accept(changed);
        return Structs.of(json.convertValue(changed, new TypeReference<Map<String, Object>>() {}));
    }

    private Map<String, Object> store(Action action, String urn, Struct inputs) {
        Operation done = perform(action, urn);
        Resource asked = new Resource(done.type(), done.name(), done.name() + "-id", plain(inputs));
        Map<String, Object> state = new TreeMap<>(asked.inputs());
        state.put("id", asked.id());
        state.putAll(outputs.getOrDefault(asked.type(), otherOutputs).apply(asked));
        live.put(urn, new Resource(asked.type(), asked.name(), state.get("id").toString(), asked.inputs()));
        return state;
    }

    private Operation perform(Action action, String urn) {
        String[] parts = urn.split("::", 4);
        Operation operation = new Operation(action, parts[2].substring(parts[2].lastIndexOf('$') + 1), parts[3]);
        for (String subject : List.of(operation.type(), operation.name())) {
            Runnable obstacle =
                    obstacles.getOrDefault(action + subject, new ArrayDeque<>()).poll();
            if (obstacle != null) {
                obstacle.run();
            }
        }
        operations.add(operation);
        return operation;
    }

    private void beforeNext(Action action, String typeOrName, Runnable obstacle) {
        obstacles
                .computeIfAbsent(action + typeOrName, any -> new ConcurrentLinkedDeque<>())
                .add(obstacle);
    }

    private static Map<String, Object> plain(Struct struct) {
        Map<String, Object> values = new TreeMap<>();
        struct.getFieldsMap().forEach((key, value) -> values.put(key, plain(value)));
        return values;
    }

    private static Object plain(Value value) {
        return switch (value.getKindCase()) {
            case STRING_VALUE -> value.getStringValue();
            case NUMBER_VALUE -> value.getNumberValue();
            case BOOL_VALUE -> value.getBoolValue();
            case STRUCT_VALUE -> plain(value.getStructValue());
            case LIST_VALUE ->
                value.getListValue().getValuesList().stream()
                        .map(StandInProvider::plain)
                        .toList();
            case NULL_VALUE, KIND_NOT_SET -> null;
        };
    }
}

package dev.fabricbench.engine.executor;

import dev.fabricbench.engine.playbook.Keyword;
import dev.fabricbench.engine.playbook.Play;
import dev.fabricbench.engine.playbook.load.Loader;
import java.util.List;
import java.util.function.Consumer;

/** Takes a batch through its play: in step, task by task, or with {@code strategy: free} each host at its own pace. */
record Strategy(Batch batch, Forks forks, Loader loader) {
    void run(Play play, boolean gathersFacts) {
        boolean isFree = batch.plan().isFree();
        boolean forcesHandlers =
                batch.plan().flag(Keyword.FORCE_HANDLERS, batch.options().forceHandlers());
        PlayIterator iterator =
                new PlayIterator(batch, new Dispatcher(batch, forks, isFree), new Includes(batch, loader));
        Consumer<List<HostState>> walk = states -> {
            iterator.walk(
                    gathersFacts ? List.of(play.gatherFacts()) : List.of(),
                    states.stream().filter(this::needsFacts).toList(),
                    Position.TOP);
            play.sections().forEach(section -> iterator.section(section, states, forcesHandlers));
        };
        if (isFree) {
            // More hosts than forks are under way, so that all advance; the dispatcher keeps their tasks within
            // --forks.
            int underWay = Math.max(batch.options().forks(), EngineOptions.DEFAULT_FORKS);
            forks.map(batch.states(), underWay, state -> {
                walk.accept(List.of(state));
                return state;
            });
        } else {
            walk.accept(batch.states());
        }
    }

    private boolean needsFacts(HostState state) {
        return !batch.plan().gathers("smart")
                || !batch.services()
                        .hosts()
                        .memory(state.host())
                        .facts()
                        .values()
                        .containsKey("module_setup");
    }
}

package dev.fabricbench.remote.slurm;

import dev.fabricbench.remote.cancel.Cancellation;
import dev.fabricbench.remote.connection.Background;
import dev.fabricbench.remote.connection.Channel;
import dev.fabricbench.remote.connection.ProcessChannel;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;

/**
 * The streams of one srun.
 *
 * <p>When a job is cancelled, Slurm signals its steps and the runner at once. The end of a step is therefore reported
 * a moment late, so that the signal comes first and no node is taken for lost.
 */
final class StepChannel implements Channel {
    private static final Duration SIGNAL_HEAD_START = Duration.ofSeconds(2);

    private final Channel srun;
    private final CompletableFuture<Void> closed = new CompletableFuture<>();

    StepChannel(Process srun) {
        this.srun = new ProcessChannel(srun);
    }

    @Override
    public OutputStream stdin() {
        return srun.stdin();
    }

    @Override
    public InputStream stdout() {
        return new EndingLate(srun.stdout());
    }

    @Override
    public InputStream stderr() {
        return new EndingLate(srun.stderr());
    }

    @Override
    public void close() {
        closed.complete(null);
        srun.close();
    }

    private final class EndingLate extends FilterInputStream {
        EndingLate(InputStream stream) {
            super(stream);
        }

        @Override
        public int read() throws IOException {
            return late(super.read());
        }

        @Override
        public int read(byte[] bytes, int offset, int length) throws IOException {
            return late(super.read(bytes, offset, length));
        }

        private int late(int result) {
            if (result < 0) {
                Background.finishes(closed, SIGNAL_HEAD_START, new Cancellation());
            }
            return result;
        }
    }
}

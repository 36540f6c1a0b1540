package dev.fabricbench.engine.module.node;

import dev.fabricbench.engine.module.spec.OptionType;
import dev.fabricbench.remote.problem.ProblemException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Permissions as playbooks write them: a number, octal digits, or symbols such as {@code u=rw,g+X}. */
public record FileMode(String text) {
    /** Stands for the mode of the file that is copied. */
    public static final FileMode PRESERVE = new FileMode("preserve");

    public static final OptionType<FileMode> TYPE = new OptionType<>("mode") {
        @Override
        public boolean emptyMeansDefault() {
            return true;
        }

        @Override
        public FileMode convert(Object value) {
            String text = value instanceof Number number
                    ? Long.toOctalString(number.longValue())
                    : value.toString().strip().replaceFirst("^0o", "");
            FileMode mode = new FileMode(text);
            if (!mode.equals(PRESERVE) && !mode.isOctal() && !text.matches(SYMBOLIC + "(," + SYMBOLIC + ")*")) {
                throw new IllegalArgumentException("must be octal like '0644' or symbolic like 'u=rw,go=r'");
            }
            return mode;
        }
    };

    private static final String SYMBOLIC = "(a|[ugo]*)([-+=][rwxXstugo]*)*";
    private static final Pattern OCTAL = Pattern.compile("0*[0-7]{1,4}");
    private static final Pattern OPERATION = Pattern.compile("([-+=])([^-+=]*)");

    public static FileMode of(int bits) {
        return new FileMode(format(bits));
    }

    /** Four octal digits, as results show a mode. */
    public static String format(int bits) {
        return Integer.toOctalString(010000 | bits).substring(1);
    }

    /** The permission bits that a file with the current ones ends up with. */
    public int applyTo(int current, boolean directory, int umask) {
        if (equals(PRESERVE)) {
            throw ProblemException.failed("mode 'preserve' works only where a file is copied.");
        }
        if (isOctal()) {
            return Integer.parseInt(text, 8);
        }
        int bits = current;
        for (String clause : text.split(",", -1)) {
            String users = clause.split("[-+=]", -1)[0];
            int scope = scope(users);
            int allowed = users.isEmpty() ? scope & ~umask : scope;
            for (Matcher operation = OPERATION.matcher(clause); operation.find(); ) {
                int named = named(operation.group(2), bits, directory) & allowed;
                bits = switch (operation.group(1)) {
                    case "+" -> bits | named;
                    case "-" -> bits & ~named;
                    default -> (bits & ~scope) | named;
                };
            }
        }
        return bits;
    }

    private boolean isOctal() {
        return OCTAL.matcher(text).matches();
    }

    private static int scope(String users) {
        if (users.isEmpty() || users.contains("a")) {
            return 07777;
        }
        return (users.contains("u") ? 04700 : 0)
                | (users.contains("g") ? 02070 : 0)
                | (users.contains("o") ? 01007 : 0);
    }

    /** The bits that the letters name, for all three classes of user. */
    private static int named(String letters, int current, boolean directory) {
        int bits = 0;
        for (int i = 0; i < letters.length(); i++) {
            bits |= switch (letters.charAt(i)) {
                case 'r' -> 0444;
                case 'w' -> 0222;
                case 'x' -> 0111;
                case 'X' -> directory || (current & 0111) != 0 ? 0111 : 0;
                case 's' -> 06000;
                case 't' -> 01000;
                case 'u' -> ((current >> 6) & 7) * 0111;
                case 'g' -> ((current >> 3) & 7) * 0111;
                default -> (current & 7) * 0111;
            };
        }
        return bits;
    }
}

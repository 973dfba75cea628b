package io.widebeam.format;

import java.io.Serializable;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a folder's manifest says of a file.
 *
 * @param isNamed whether the user gave the file, or a glob, and not its folder
 * @param isFirst whether an input starts with it
 * @param records null if that is not known
 * @param contents null if that is not known
 * @param key the text of each key column of its partition
 */
public record Listing(
    boolean isNamed,
    boolean isFirst,
    @Nullable Long records,
    @Nullable Contents contents,
    Map<String, @Nullable String> key)
    implements Serializable {}

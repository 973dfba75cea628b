/**
 * The structural scanner under all text formats: it turns blocks of bytes into bit masks, so that
 * framing, splitting and trimming become counts of zero bits.
 */
@NullMarked
package io.widebeam.scan;

import org.jspecify.annotations.NullMarked;

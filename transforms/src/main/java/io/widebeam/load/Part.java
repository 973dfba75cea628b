package io.widebeam.load;

import io.widebeam.batch.Partition;
import io.widebeam.storage.Volume;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * Some of the output's records, in scratch. Unless they were relayed, they are a whole file of the
 * output's format.
 *
 * @param partition what it is all of; null if the records are not partitioned
 * @param body where its records are, between header and footer
 * @param checksum the CRC-32C of the body
 * @param index what a footer must know about the body
 */
record Part(
    @Nullable Partition partition, Volume.Range body, long records, long checksum, byte[] index)
    implements Serializable {

  String path() {
    return body.path();
  }
}

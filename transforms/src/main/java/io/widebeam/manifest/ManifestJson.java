package io.widebeam.manifest;

import static io.widebeam.fault.Wording.quote;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.MinimalPrettyPrinter;
import com.google.common.collect.Lists;
import io.widebeam.document.JsonObject;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The file of a {@link Manifest}. It names each file by where it is, so that it is true for a
 * reader that knows nothing of pending changes.
 */
final class ManifestJson {
  private static final JsonFactory JSON = new JsonFactory();

  private ManifestJson() {}

  static Manifest read(JsonObject json) {
    if (!json.has("format_version") || !json.has("partitions")) {
      throw json.refusal(
          "this is not a manifest of widebeam's, so the folder is neither read nor replaced.");
    }
    int version = json.integer("format_version", 1, Integer.MAX_VALUE);
    if (version > Manifest.FORMAT_VERSION) {
      throw json.refusal("a newer release of widebeam wrote this folder. Upgrade to use it.");
    }
    Manifest.Pending pending = json.has("pending") ? pending(json.object("pending")) : null;
    Map<String, String> places = new HashMap<>();
    if (pending != null) {
      pending.moves().keySet().forEach(file -> places.put(pending.heldAs(file), file));
    }
    String layout = requireNonNullElse(json.optionalText("layout"), "");
    return new Manifest(
        version,
        requireNonNullElse(json.optionalText("run_id"), ""),
        json.texts("columns"),
        layout,
        version == 1
            ? ContentsJson.ofVersion1(layout, json.texts("columns"))
            : json.has("contents") ? ContentsJson.read(json.object("contents")) : null,
        json.objects("partitions", "partition").stream()
            .map(entry -> entry(entry, places))
            .toList(),
        json.has("records_removed") ? json.wholeNumber("records_removed", 0, Long.MAX_VALUE) : 0,
        pending);
  }

  static byte[] write(Manifest manifest) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    Manifest.Pending pending = manifest.pending();
    try (JsonGenerator out = JSON.createGenerator(bytes).setPrettyPrinter(new Spacing())) {
      out.writeStartObject();
      out.writeNumberField("format_version", manifest.version());
      out.writeStringField("run_id", manifest.runId());
      writeTexts(out, "columns", manifest.columns());
      out.writeStringField("layout", manifest.layout());
      if (manifest.version() > 1 && manifest.contents() != null) {
        out.writeFieldName("contents");
        ContentsJson.write(manifest.contents(), out);
      }
      if (manifest.recordsRemoved() > 0) {
        out.writeNumberField("records_removed", manifest.recordsRemoved());
      }
      if (pending != null) {
        write(pending, out);
      }
      out.writeArrayFieldStart("partitions");
      for (Manifest.Entry entry : manifest.partitions()) {
        out.writeStartObject();
        out.writeNumberField("id", entry.id());
        writeTexts(out, "key", entry.key());
        out.writeNumberField("records", entry.records());
        writeTexts(
            out,
            "files",
            pending == null ? entry.files() : Lists.transform(entry.files(), pending::heldAs));
        out.writeEndObject();
      }
      out.writeEndArray();
      out.writeEndObject();
      out.writeRaw('\n');
    }
    return bytes.toByteArray();
  }

  static void writeTexts(JsonGenerator out, String name, List<String> texts) throws IOException {
    out.writeFieldName(name);
    out.writeArray(texts.toArray(String[]::new), 0, texts.size());
  }

  private static void writeTexts(
      JsonGenerator out, String name, Map<String, ? extends @Nullable String> texts)
      throws IOException {
    out.writeObjectFieldStart(name);
    for (var entry : texts.entrySet()) {
      out.writeStringField(entry.getKey(), entry.getValue());
    }
    out.writeEndObject();
  }

  private static void write(Manifest.Pending pending, JsonGenerator out) throws IOException {
    out.writeObjectFieldStart("pending");
    out.writeStringField("folder", pending.folder());
    writeTexts(out, "moves", pending.moves());
    out.writeBooleanField("linked", pending.linked());
    writeTexts(out, "removals", pending.removals());
    writeTexts(out, "witnesses", pending.witnesses());
    out.writeEndObject();
  }

  private static Manifest.Pending pending(JsonObject json) {
    if (!json.text("folder").matches(FolderCommit.HOLD + "[-0-9a-f]+")) {
      throw json.refusal(quote(json.text("folder")) + " is no folder of widebeam's.");
    }
    return new Manifest.Pending(
        json.text("folder"),
        files(json.object("moves")),
        json.flag("linked"),
        json.texts("removals").stream().map(file -> inside(file, json)).toList(),
        files(json.object("witnesses")));
  }

  private static Map<String, String> files(JsonObject json) {
    Map<String, String> files = new LinkedHashMap<>();
    json.keys().forEach(file -> files.put(inside(file, json), inside(json.text(file), json)));
    return files;
  }

  private static Manifest.Entry entry(JsonObject json, Map<String, String> places) {
    Map<String, @Nullable String> key = new LinkedHashMap<>();
    if (json.has("key")) {
      JsonObject columns = json.object("key");
      columns.keys().forEach(column -> key.put(column, columns.optionalText(column)));
    }
    return new Manifest.Entry(
        json.wholeNumber("id", 0, Long.MAX_VALUE),
        key,
        json.wholeNumber("records", 0, Long.MAX_VALUE),
        json.texts("files").stream()
            .map(file -> places.getOrDefault(file, inside(file, json)))
            .toList());
  }

  private static String inside(String file, JsonObject json) {
    if (file.isEmpty() || file.startsWith("/") || ("/" + file + "/").contains("/../")) {
      throw json.refusal("the file " + quote(file) + " is not inside the folder.");
    }
    return file;
  }

  /** Puts a blank after each colon and comma, and each partition on a line of its own. */
  private static final class Spacing extends MinimalPrettyPrinter {
    @Override
    public void writeObjectFieldValueSeparator(JsonGenerator out) throws IOException {
      out.writeRaw(": ");
    }

    @Override
    public void writeObjectEntrySeparator(JsonGenerator out) throws IOException {
      out.writeRaw(", ");
    }

    @Override
    public void beforeArrayValues(JsonGenerator out) throws IOException {
      out.writeRaw(inPartitions(out) ? "\n  " : "");
    }

    @Override
    public void writeArrayValueSeparator(JsonGenerator out) throws IOException {
      out.writeRaw(inPartitions(out) ? ",\n  " : ", ");
    }

    @Override
    public void writeEndArray(JsonGenerator out, int values) throws IOException {
      out.writeRaw(inPartitions(out) ? "\n]" : "]");
    }

    private static boolean inPartitions(JsonGenerator out) {
      return "partitions".equals(out.getOutputContext().getParent().getCurrentName());
    }
  }
}

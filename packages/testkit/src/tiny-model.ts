const WIDTH = 64;
const ALIGNMENT = 32;
const TYPES = { u32: 4, i32: 5, f32: 6, bool: 7, string: 8, array: 9 };

const bytes = Array.from(
  { length: 256 },
  (_, byte) => `<0x${byte.toString(16).toUpperCase().padStart(2, "0")}>`,
);
const TOKENS = ["<unk>", "<s>", "</s>", ...bytes];

const u32 = (value: number): Buffer => Buffer.from(Uint32Array.of(value).buffer);
const u64 = (value: number): Buffer => Buffer.from(BigUint64Array.of(BigInt(value)).buffer);
const f32 = (value: number): Buffer => Buffer.from(Float32Array.of(value).buffer);
const text = (value: string): Buffer => Buffer.concat([u64(Buffer.byteLength(value)), Buffer.from(value)]);
const entry = (key: string, type: number, ...value: Buffer[]): Buffer =>
  Buffer.concat([text(key), u32(type), ...value]);
const list = (key: string, type: number, items: Buffer[]): Buffer =>
  entry(key, TYPES.array, u32(type), u64(items.length), ...items);

/** Fixed noise between -1 and 1. */
const noise = (index: number): number => Math.sin(index * index * 12.9898);

/** Only the rows of letters have weight, so the model writes valid text and never stops by itself. */
function outputWeight(index: number): number {
  const character = String.fromCharCode(Math.floor(index / WIDTH) - 3);
  return /[a-z]/.test(character) ? 4 * noise(index) : 0;
}

/** A GGUF file of a llama model with one block and a vocabulary of bytes. Its words are noise. */
export function tinyModel(): Buffer {
  const metadata = [
    entry("general.architecture", TYPES.string, text("llama")),
    entry("llama.context_length", TYPES.u32, u32(8192)),
    entry("llama.embedding_length", TYPES.u32, u32(WIDTH)),
    entry("llama.feed_forward_length", TYPES.u32, u32(WIDTH)),
    entry("llama.block_count", TYPES.u32, u32(1)),
    entry("llama.attention.head_count", TYPES.u32, u32(2)),
    entry("llama.attention.layer_norm_rms_epsilon", TYPES.f32, f32(1e-5)),
    entry("tokenizer.ggml.model", TYPES.string, text("llama")),
    entry("tokenizer.ggml.add_space_prefix", TYPES.bool, Buffer.of(0)),
    list("tokenizer.ggml.tokens", TYPES.string, TOKENS.map(text)),
    list(
      "tokenizer.ggml.scores",
      TYPES.f32,
      TOKENS.map(() => f32(0)),
    ),
    // Unknown, control, control, and then bytes.
    list(
      "tokenizer.ggml.token_type",
      TYPES.i32,
      TOKENS.map((_, id) => u32([2, 3, 3][id] ?? 6)),
    ),
  ];
  const matrices = ["attn_q", "attn_k", "attn_v", "attn_output", "ffn_gate", "ffn_up", "ffn_down"];
  const tensors = [
    { name: "token_embd", shape: [WIDTH, TOKENS.length], weight: noise },
    { name: "output", shape: [WIDTH, TOKENS.length], weight: outputWeight },
    ...["output_norm", "blk.0.attn_norm", "blk.0.ffn_norm"].map((name) => ({
      name,
      shape: [WIDTH],
      weight: () => 1,
    })),
    ...matrices.map((name) => ({
      name: `blk.0.${name}`,
      shape: [WIDTH, WIDTH],
      weight: (index: number) => noise(index) / 16,
    })),
  ];

  const data: Buffer[] = [];
  let offset = 0;
  const descriptions = tensors.map(({ name, shape, weight }) => {
    const description = Buffer.concat([
      text(`${name}.weight`),
      u32(shape.length),
      ...shape.map(u64),
      u32(0),
      u64(offset),
    ]);
    const values = Float32Array.from({ length: shape.reduce((a, b) => a * b) }, (_, index) => weight(index));
    data.push(Buffer.from(values.buffer));
    offset += values.byteLength;
    return description;
  });
  const head = Buffer.concat([
    Buffer.from("GGUF"),
    u32(3),
    u64(tensors.length),
    u64(metadata.length),
    ...metadata,
    ...descriptions,
  ]);
  return Buffer.concat([head, Buffer.alloc((ALIGNMENT - (head.length % ALIGNMENT)) % ALIGNMENT), ...data]);
}

// A msgpack codec for the types that the protocol uses: all but binary and extension types.
//
// It stands in for @msgpack/msgpack, which is published only on npm. The page must work after
// `pip install` alone, with no build step, and without the internet, which rules out a CDN.

const utf8 = { encoder: new TextEncoder(), decoder: new TextDecoder("utf-8", { ignoreBOM: true }) };

// Requests are few and small, so each value takes its type's widest form.
export function encode(value) {
  return new Uint8Array(bytesOf(value));
}

function bytesOf(value) {
  if (value === null) return [0xc0];
  if (typeof value === "boolean") return [value ? 0xc3 : 0xc2];
  if (Number.isSafeInteger(value)) return tagged(0xd3, "BigInt64", 8, BigInt(value));
  if (typeof value === "number") return tagged(0xcb, "Float64", 8, value);
  if (typeof value === "string") {
    const text = utf8.encoder.encode(value);
    return [...tagged(0xdb, "Uint32", 4, text.length), ...text];
  }
  if (Array.isArray(value)) {
    return [...tagged(0xdd, "Uint32", 4, value.length), ...value.flatMap(bytesOf)];
  }
  const fields = Object.entries(value).filter(([, item]) => item !== undefined);
  return [...tagged(0xdf, "Uint32", 4, fields.length), ...fields.flat().flatMap(bytesOf)];
}

function tagged(tag, kind, size, number) {
  const view = new DataView(new ArrayBuffer(size));
  view[`set${kind}`](0, number);
  return [tag, ...new Uint8Array(view.buffer)];
}

export function decode(buffer) {
  const view = new DataView(buffer);
  let offset = 0;

  const advance = (size) => (offset += size) - size;
  const number = (kind, size) => Number(view[`get${kind}`](advance(size)));
  const text = (size) => utf8.decoder.decode(new Uint8Array(buffer, advance(size), size));
  const array = (length) => Array.from({ length }, value);
  const map = (length) => Object.fromEntries(Array.from({ length }, () => [value(), value()]));

  function value() {
    const tag = number("Uint8", 1);
    if (tag < 0x80) return tag;
    if (tag < 0x90) return map(tag - 0x80);
    if (tag < 0xa0) return array(tag - 0x90);
    if (tag < 0xc0) return text(tag - 0xa0);
    if (tag >= 0xe0) return tag - 0x100;
    switch (tag) {
      case 0xc0: return null;
      case 0xc2: return false;
      case 0xc3: return true;
      case 0xca: return number("Float32", 4);
      case 0xcb: return number("Float64", 8);
      case 0xcc: return number("Uint8", 1);
      case 0xcd: return number("Uint16", 2);
      case 0xce: return number("Uint32", 4);
      case 0xcf: return number("BigUint64", 8);
      case 0xd0: return number("Int8", 1);
      case 0xd1: return number("Int16", 2);
      case 0xd2: return number("Int32", 4);
      case 0xd3: return number("BigInt64", 8);
      case 0xd9: return text(number("Uint8", 1));
      case 0xda: return text(number("Uint16", 2));
      case 0xdb: return text(number("Uint32", 4));
      case 0xdc: return array(number("Uint16", 2));
      case 0xdd: return array(number("Uint32", 4));
      case 0xde: return map(number("Uint16", 2));
      case 0xdf: return map(number("Uint32", 4));
      default: throw new TypeError(`the protocol has no msgpack type 0x${tag.toString(16)}`);
    }
  }

  return value();
}

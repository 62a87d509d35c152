/** What the language and its standard library declare. */

const setOf = (text: string): ReadonlySet<string> => new Set(text.trim().split(/\s+/));

export const PREDECLARED_FUNCTIONS = setOf(`
  append cap clear close complex copy delete imag len make max min new panic print println real recover
`);

/** Types with no methods. */
export const BASIC_TYPES = setOf(`
  bool byte complex64 complex128 float32 float64 int int8 int16 int32 int64 rune string uint uint8 uint16 uint32
  uint64 uintptr
`);

export const PREDECLARED_TYPES: ReadonlySet<string> = new Set([...BASIC_TYPES, 'any', 'comparable', 'error']);

/** The methods of its interfaces, each with its number of parameters. */
const INTERFACE_METHODS = setOf(`
  Error/0 Unwrap/0 Is/1 As/1 Timeout/0 Temporary/0 String/0 GoString/0 Format/2 Scan/1 Scan/2 Value/0
  MarshalJSON/0 UnmarshalJSON/1 MarshalText/0 UnmarshalText/1 AppendText/1 MarshalBinary/0 UnmarshalBinary/1
  AppendBinary/1 MarshalXML/2 UnmarshalXML/2 MarshalXMLAttr/1 UnmarshalXMLAttr/1 GobEncode/0 GobDecode/1 IsZero/0
  MarshalYAML/0 UnmarshalYAML/1
  Len/0 Less/2 Swap/2 Push/1 Pop/0 Set/1 Get/0 IsBoolFlag/0 Lock/0 Unlock/0
  Read/1 Write/1 Close/0 Seek/2 ReadAt/2 WriteAt/2 ReadFrom/1 WriteTo/1 ReadByte/0 UnreadByte/0 WriteByte/1
  ReadRune/0 UnreadRune/0 WriteString/1 Flush/0
  Open/1 Stat/0 Stat/1 ReadDir/1 Readdir/1 ReadFile/1 Glob/1 Sub/1 Name/0 Size/0 Mode/0 ModTime/0 IsDir/0 Sys/0
  Type/0 Info/0
  ServeHTTP/2 RoundTrip/1 Header/0 WriteHeader/1 Hijack/0 CloseNotify/0 FlushError/0 Push/2 Accept/0 Addr/0 Network/0
  LocalAddr/0 RemoteAddr/0 SetDeadline/1 SetReadDeadline/1 SetWriteDeadline/1
  Deadline/0 Done/0 Err/0 Value/1 Enabled/2 Handle/2 WithAttrs/1 WithGroup/1 LogValue/0 Level/0
  Sum/1 Reset/0 BlockSize/0 Sum32/0 Sum64/0 Public/0 Sign/3 Int63/0 Seed/1 Uint64/0
  ColorModel/0 Bounds/0 At/2 RGBA/0 Visit/1 Generate/2 Signal/0
`);

export const isStandardMethod = (name: string, parameters: number): boolean =>
  INTERFACE_METHODS.has(`${name}/${parameters}`);

/** Packages that call no method of a value but those above. */
export const PLAIN_PACKAGES = setOf(`
  bufio bytes container/heap context encoding/binary encoding/gob encoding/json encoding/xml errors flag fmt io
  log log/slog maps net/http runtime slices sort sync/atomic unsafe
`);

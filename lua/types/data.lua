---@meta

--- Compressing, encoding, hashing and packing bytes.
---@class love.data
love.data = {}

---@alias love.CompressedDataFormat "lz4"|"zlib"|"gzip"|"deflate"
---@alias love.ContainerType "data"|"string"
---@alias love.EncodeFormat "base64"|"hex"
---@alias love.HashFunction "md5"|"sha1"|"sha224"|"sha256"|"sha384"|"sha512"

--- Compresses bytes; level goes from 0 to 9.
---@param container "string"
---@param format love.CompressedDataFormat
---@param bytes string|love.Data
---@param level? number
---@return string compressed
---@overload fun(container: "data", format: love.CompressedDataFormat, bytes: string|love.Data, level?: number): love.CompressedData
function love.data.compress(container, format, bytes, level) end

--- Undoes compress.
---@param container "string"
---@param format love.CompressedDataFormat
---@param compressed string|love.Data
---@return string bytes
---@overload fun(container: "data", format: love.CompressedDataFormat, compressed: string|love.Data): love.ByteData
---@overload fun(container: "string", compressed: love.CompressedData): string
---@overload fun(container: "data", compressed: love.CompressedData): love.ByteData
function love.data.decompress(container, format, compressed) end

--- Writes bytes as printable text.
---@param container "string"
---@param format love.EncodeFormat
---@param bytes string|love.Data
---@param lineLength? number
---@return string text
---@overload fun(container: "data", format: love.EncodeFormat, bytes: string|love.Data, lineLength?: number): love.ByteData
function love.data.encode(container, format, bytes, lineLength) end

--- Undoes encode.
---@param container "string"
---@param format love.EncodeFormat
---@param text string|love.Data
---@return string bytes
---@overload fun(container: "data", format: love.EncodeFormat, text: string|love.Data): love.ByteData
function love.data.decode(container, format, text) end

--- Returns the digest as raw bytes; encode it as "hex" to show it.
---@param algorithm love.HashFunction
---@param bytes string|love.Data
---@return string digest
function love.data.hash(algorithm, bytes) end

--- Lays values out as bytes, by the format rules of Lua 5.3's string.pack.
---@param container "string"
---@param format string
---@param ... number|string
---@return string bytes
---@overload fun(container: "data", format: string, ...: number|string): love.ByteData
function love.data.pack(container, format, ...) end

--- Undoes pack. After the values comes the position of the first unread byte.
---@param format string
---@param bytes string|love.Data
---@param position? number
---@return any ...
function love.data.unpack(format, bytes, position) end

--- Returns how many bytes pack gives for a format of fixed size.
---@param format string
---@return integer bytes
function love.data.getPackedSize(format) end

--- Makes a block of bytes: a copy, or that many zeros.
---@param contents string|number
---@return love.ByteData data
---@overload fun(data: love.Data, offset?: number, size?: number): love.ByteData
function love.data.newByteData(contents) end

--- Makes a Data that shares a part of another's bytes.
---@param data love.Data
---@param offset number
---@param size number
---@return love.DataView view
function love.data.newDataView(data, offset, size) end

--- A block of bytes.
---@class love.Data: love.Object
local Data = {}

--- Makes a copy.
---@generic T
---@param self T
---@return T copy
function Data:clone() end

--- Returns the length in bytes.
---@return integer bytes
function Data:getSize() end

--- Returns the bytes as a string.
---@return string bytes
function Data:getString() end

--- Returns the address of the bytes, valid while the Data lives.
---@return lightuserdata address
function Data:getPointer() end

--- Returns the address of the bytes as an FFI `void *`.
---@return ffi.cdata* address
function Data:getFFIPointer() end

--- Bytes with no particular meaning.
---@class love.ByteData: love.Data

--- A part of another Data.
---@class love.DataView: love.Data

--- Compressed bytes that remember their format.
---@class love.CompressedData: love.Data
local CompressedData = {}

--- Returns how the bytes were compressed.
---@return love.CompressedDataFormat format
function CompressedData:getFormat() end

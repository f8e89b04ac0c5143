---@meta

--- Reading the game's files and writing to its save folder.
---@class love.filesystem
love.filesystem = {}

---@alias love.BufferMode "none"|"line"|"full"
---@alias love.FileMode "r"|"w"|"a"|"c"
---@alias love.FileType "file"|"directory"|"symlink"|"other"

--- What is at a path.
---@class love.FileInfo
---@field type love.FileType
---@field size? integer In bytes.
---@field modtime? integer When it last changed, in seconds since 1970.

--- Reads a file.
---@param path string
---@param bytes? number
---@return string? contents
---@return integer|string sizeOrProblem
---@overload fun(container: "string", path: string, bytes?: number): string?, integer|string
---@overload fun(container: "data", path: string, bytes?: number): love.FileData?, integer|string
function love.filesystem.read(path, bytes) end

--- Creates or replaces a file in the save folder.
---@param path string
---@param contents string|love.Data
---@param bytes? number
---@return boolean ok
---@return string? problem
function love.filesystem.write(path, contents, bytes) end

--- Adds to the end of a file in the save folder.
---@param path string
---@param contents string|love.Data
---@param bytes? number
---@return boolean ok
---@return string? problem
function love.filesystem.append(path, contents, bytes) end

--- Returns an iterator over a file's lines.
---@param path string
---@return love.LineIterator iterator
function love.filesystem.lines(path) end

--- Compiles a Lua file without running it.
---@param path string
---@return function? chunk
---@return string? problem
function love.filesystem.load(path) end

--- Deletes a file or an empty folder in the save folder.
---@param path string
---@return boolean ok
function love.filesystem.remove(path) end

--- Makes a folder, and those above it, in the save folder.
---@param path string
---@return boolean ok
function love.filesystem.createDirectory(path) end

--- Lists what a folder holds.
---@param path string
---@return string[] names
function love.filesystem.getDirectoryItems(path) end

--- Describes what is at a path; nil if nothing is.
---@param path string
---@param only? love.FileType
---@param into? table
---@return love.FileInfo? info
---@overload fun(path: string, into: table): love.FileInfo?
function love.filesystem.getInfo(path, only, into) end

--- Returns the real folder or archive that provides a path.
---@param path string
---@return string? folder
---@return string? problem
function love.filesystem.getRealDirectory(path) end

--- Makes a File, and opens it if a mode is given.
---@param path string
---@return love.File file
---@overload fun(path: string, mode: love.FileMode): love.File?, string?
function love.filesystem.newFile(path) end

--- Makes a FileData from bytes, or by reading a file.
---@param contents string|love.Data
---@param name string
---@return love.FileData data
---@overload fun(file: string|love.File): love.FileData?, string?
function love.filesystem.newFileData(contents, name) end

--- Makes the files of an archive or folder appear under `folder`.
---@param archive string|love.FileData|love.DroppedFile
---@param folder string
---@param searchLast? boolean
---@return boolean ok
---@overload fun(archive: love.Data, name: string, folder: string, searchLast?: boolean): boolean
function love.filesystem.mount(archive, folder, searchLast) end

--- Undoes mount.
---@param archive string|love.Data
---@return boolean ok
function love.filesystem.unmount(archive) end

--- Returns the name of the save folder.
---@return string name
function love.filesystem.getIdentity() end

--- Sets the name of the save folder.
---@param name string
---@param searchLast? boolean
function love.filesystem.setIdentity(name, searchLast) end

--- Sets where require looks for Lua files, as patterns joined by `;`.
---@param patterns string
function love.filesystem.setRequirePath(patterns) end

--- Returns where require looks for Lua files, as patterns joined by `;`.
---@return string patterns
function love.filesystem.getRequirePath() end

--- Sets where require looks for native libraries, as patterns joined by `;`.
---@param patterns string
function love.filesystem.setCRequirePath(patterns) end

--- Returns where require looks for native libraries, as patterns joined by `;`.
---@return string patterns
function love.filesystem.getCRequirePath() end

--- Whether symbolic links are followed.
---@return boolean followed
function love.filesystem.areSymlinksEnabled() end

--- Sets whether symbolic links are followed.
---@param followed boolean
function love.filesystem.setSymlinksEnabled(followed) end

--- Returns the real path of the save folder.
---@return string path
function love.filesystem.getSaveDirectory() end

--- Returns the real folder in which programs keep their data.
---@return string path
function love.filesystem.getAppdataDirectory() end

--- Returns the user's home folder.
---@return string path
function love.filesystem.getUserDirectory() end

--- Returns the folder that the game was started in.
---@return string path
function love.filesystem.getWorkingDirectory() end

--- Returns the real path of the game's folder or archive.
---@return string path
function love.filesystem.getSource() end

--- Returns the real folder that holds the game.
---@return string path
function love.filesystem.getSourceBaseDirectory() end

--- Returns the real path of the running program.
---@return string path
function love.filesystem.getExecutablePath() end

--- Whether the game is packed into the executable.
---@return boolean fused
function love.filesystem.isFused() end

--- Prepares the module. The runtime calls this while it starts.
---@param executable string
function love.filesystem.init(executable) end

--- Says where the game is. The runtime calls this while it starts.
---@param path string
function love.filesystem.setSource(path) end

--- Says whether the game is packed. The runtime calls this while it starts.
---@param fused boolean
function love.filesystem.setFused(fused) end

--- Use love.filesystem.getInfo.
---@deprecated
---@param path string
---@return boolean exists
function love.filesystem.exists(path) end

--- Use love.filesystem.getInfo.
---@deprecated
---@param path string
---@return boolean isFile
function love.filesystem.isFile(path) end

--- Use love.filesystem.getInfo.
---@deprecated
---@param path string
---@return boolean isDirectory
function love.filesystem.isDirectory(path) end

--- Use love.filesystem.getInfo.
---@deprecated
---@param path string
---@return boolean isSymlink
function love.filesystem.isSymlink(path) end

--- Use love.filesystem.getInfo.
---@deprecated
---@param path string
---@return integer? bytes
---@return string? problem
function love.filesystem.getSize(path) end

--- Use love.filesystem.getInfo.
---@deprecated
---@param path string
---@return integer? time
---@return string? problem
function love.filesystem.getLastModified(path) end

--- Gives the next line, without its ending.
---@alias love.LineIterator fun(): string?

--- A file that is read or written a piece at a time.
---@class love.File: love.Object
local File = {}

--- Opens it to read ("r"), write ("w") or append ("a").
---@param mode love.FileMode
---@return boolean? ok
---@return string? problem
function File:open(mode) end

--- Writes out what is buffered and closes it. A File opened with "w" then replaces the old file.
---@return boolean ok
function File:close() end

--- Whether it is open.
---@return boolean open
function File:isOpen() end

--- Reads that many bytes, or the rest.
---@param bytes? number
---@return string? contents
---@return integer|string sizeOrProblem
---@overload fun(self: love.File, container: "string", bytes?: number): string?, integer|string
---@overload fun(self: love.File, container: "data", bytes?: number): love.FileData?, integer|string
function File:read(bytes) end

--- Returns an iterator over the lines.
---@return love.LineIterator iterator
function File:lines() end

--- Writes at the current position.
---@param contents string|love.Data
---@param bytes? number
---@return boolean? ok
---@return string? problem
function File:write(contents, bytes) end

--- Writes out what is buffered. A File opened with "w" then replaces the old file.
---@return boolean? ok
---@return string? problem
function File:flush() end

--- Moves to a byte, counted from 0.
---@param position number
---@return boolean ok
function File:seek(position) end

--- Returns the current byte, counted from 0.
---@return integer position
function File:tell() end

--- Whether nothing is left to read.
---@return boolean atEnd
function File:isEOF() end

--- Returns the length in bytes.
---@return integer bytes
function File:getSize() end

--- Returns how it is open; "c" means closed.
---@return love.FileMode mode
function File:getMode() end

--- Returns the path that it was made with.
---@return string path
function File:getFilename() end

--- Returns what follows the last dot of the name.
---@return string extension
function File:getExtension() end

--- Returns how writes are buffered.
---@return love.BufferMode mode
---@return integer bytes
function File:getBuffer() end

--- Sets how writes are buffered.
---@param mode love.BufferMode
---@param bytes? number
---@return boolean? ok
---@return string? problem
function File:setBuffer(mode, bytes) end

--- A file that the player dragged onto the window.
---@class love.DroppedFile: love.File

--- The bytes of a file, with its name.
---@class love.FileData: love.Data
local FileData = {}

--- Returns the name.
---@return string name
function FileData:getFilename() end

--- Returns what follows the last dot of the name.
---@return string extension
function FileData:getExtension() end

-- Where the kit reads the files that objects are made from. Under `--watch`, the runtime has its own module of this
-- name, which loads an object again when a file that it has read is saved.
return {
  read = function(path) return love.filesystem.read(path) end,
  load = function(object, load) load(object) end,
}

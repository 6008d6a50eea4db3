-- The benchmark workloads in Lua: `lua peers.lua NAME N` prints the checksum.
local work = {}

local function damage(self, amount)
  self.health = self.health - amount
  if self.health <= 0 then
    self.health = 100
    self.score = self.score + 1
  end
end

function work.gameplay(n)
  local self, seed, min = { health = 100, score = 0, state = 0 }, 1, math.min
  for frame = 0, n - 1 do
    seed = (seed * 75 + 74) % 65537
    local state = self.state
    if state == 0 then
      if seed % 4 == 0 then self.state = 1 end
    elseif state == 1 then
      damage(self, seed % 16)
      if self.health < 30 then self.state = 2 end
    elseif state == 2 then
      self.health = min(self.health + 7, 100)
      if self.health > 80 then self.state = 0 end
    end
    if frame % 64 == 0 then self.score = (self.score * 3 + self.health) % 1000003 end
  end
  return self.score
end

local function fib(n)
  if n < 2 then return n end
  return fib(n - 1) + fib(n - 2)
end
work.fib = fib

function work.mandelbrot(n)
  local total = 0
  for row = 0, n - 1 do
    local ci = row * 2.0 / n - 1.0
    for column = 0, n - 1 do
      local cr, zr, zi, steps = column * 2.0 / n - 1.5, 0.0, 0.0, 0
      while steps < 50 and zr * zr + zi * zi <= 4.0 do
        zr, zi = zr * zr - zi * zi + cr, 2.0 * zr * zi + ci
        steps = steps + 1
      end
      total = total + steps
    end
  end
  return total
end

function work.sieve(n)
  local count = 0
  for _ = 1, n do
    local crossed = {}
    for i = 1, 20000 do crossed[i] = false end
    for candidate = 2, 19999 do
      if not crossed[candidate] then
        count = count + 1
        local multiple = candidate + candidate
        while multiple < 20000 do
          crossed[multiple] = true
          multiple = multiple + candidate
        end
      end
    end
  end
  return count
end

function work.sort(n)
  local items, seed = {}, 1
  for i = 1, n do
    seed = (seed * 75 + 74) % 65537
    items[i] = seed
  end
  for i = 2, n do
    local key, slot, moving = items[i], i, true
    while moving do
      if slot == 1 then
        moving = false
      elseif items[slot - 1] > key then
        items[slot] = items[slot - 1]
        slot = slot - 1
      else
        moving = false
      end
    end
    items[slot] = key
  end
  local sum = 0
  for i = 1, n do sum = (sum * 31 + items[i]) % 1000003 end
  return sum
end

-- Vectors are updated in place, as tuned Lua does, so the loop allocates nothing.
function work.particles(n)
  local positions, velocities, bounces = {}, {}, 0
  local gravity, abs = { x = 0.0, y = 0.0, z = -0.125 }, math.abs
  for i = 0, 999 do
    positions[i + 1] = { x = 0.0, y = 0.0, z = i % 50 + 1.0 }
    velocities[i + 1] = { x = i % 7 + 0.0, y = i % 3 + 0.0, z = 0.0 }
  end
  for _ = 1, n do
    for i = 1, 1000 do
      local p, v = positions[i], velocities[i]
      local x, y, z = v.x + gravity.x, v.y + gravity.y, v.z + gravity.z
      p.x, p.y, p.z = p.x + x * 0.015625, p.y + y * 0.015625, p.z + z * 0.015625
      if p.z < 0.0 then
        z = abs(z)
        bounces = bounces + 1
      end
      v.x, v.y, v.z = x, y, z
    end
  end
  for i = 1, 1000 do bounces = bounces + math.floor(positions[i].x + positions[i].y) end
  return bounces
end

function work.strings(n)
  local total, byte = 0, string.byte
  for i = 0, n - 1 do
    local line = "Player " .. i % 1000 .. " scored " .. i
    if byte(line, -1) == 55 then total = total + 1 end
    total = (total + #line) % 1000003
  end
  return total
end

function work.maps(n)
  local stock, seed, count = {}, 1, 0
  for _ = 1, n do
    seed = (seed * 75 + 74) % 65537
    local key = seed % 5000 * 7919
    stock[key] = (stock[key] or 0) + 1
  end
  for _ in pairs(stock) do count = count + 1 end
  return count * 1000 + (stock[7919] or 0)
end

local function subscribe(dispatcher, self, call)
  dispatcher[#dispatcher + 1] = { self = self, call = call }
end

local function broadcast(dispatcher, value)
  for i = 1, #dispatcher do
    local binding = dispatcher[i]
    binding.call(binding.self, value)
  end
end

local function on_hurt(director, amount) director.damage = (director.damage + amount) % 1000003 end
local function on_died(director, id) director.score = (director.score * 31 + id) % 1000003 end

local function on_blast(unit, power)
  local amount = power - unit.id % 8
  if amount <= 0 then return end
  unit.health = unit.health - amount
  broadcast(unit.hurt, amount)
  if unit.health <= 0 then
    unit.health = 100
    broadcast(unit.died, unit.id)
  end
end

function work.dispatchers(n)
  local director, seed = { score = 0, damage = 0, blast = {} }, 1
  for i = 0, 999 do
    local unit = { id = i, health = 100, hurt = {}, died = {} }
    subscribe(director.blast, unit, on_blast)
    subscribe(unit.hurt, director, on_hurt)
    subscribe(unit.died, director, on_died)
  end
  for _ = 1, n do
    seed = (seed * 75 + 74) % 65537
    broadcast(director.blast, seed % 16)
  end
  return director.score + director.damage
end

local function give(items, name, count, weight)
  for i = 1, #items do
    local item = items[i]
    if item.name == name and item.count + count <= 20 then
      item.count = item.count + count
      return
    end
  end
  if #items < 40 then items[#items + 1] = { name = name, count = count, weight = weight } end
end

local function take(items, name, count)
  for i = 1, #items do
    local item = items[i]
    if item.name == name then
      if item.count > count then item.count = item.count - count else table.remove(items, i) end
      return true
    end
  end
  return false
end

local function load(items)
  local total = 0
  for i = 1, #items do
    local item = items[i]
    total = total + item.count * item.weight
  end
  return total
end

function work.inventory(n)
  local names, items, seed, sum = {}, {}, 1, 0
  for i = 0, 47 do names[i + 1] = "Item_" .. i end
  for step = 1, n do
    seed = (seed * 75 + 74) % 65537
    local kind, count = seed % 48 + 1, seed % 5 + 1
    if seed % 7 < 3 then
      give(items, names[kind], count, kind)
    elseif take(items, names[kind], count) then
      sum = sum + 1
    end
    if step % 16 == 0 then sum = (sum * 31 + load(items)) % 1000003 end
  end
  return sum
end

-- Time is in ticks. What is due waits in a binary heap, and its call gives the next delay.
local function schedule(heap, alarm)
  local at = #heap + 1
  while at > 1 do
    local parent = math.floor(at / 2)
    if heap[parent].due <= alarm.due then break end
    heap[at], at = heap[parent], parent
  end
  heap[at] = alarm
end

local function run_due(heap, now)
  local count = #heap
  while heap[1].due <= now do
    local alarm, at, child = heap[1], 1, 2
    local due = alarm.due + alarm.call(alarm.guard)
    while child <= count do
      if child < count and heap[child + 1].due < heap[child].due then child = child + 1 end
      local first = heap[child]
      if first.due >= due then break end
      heap[at], at, child = first, child, child * 2
    end
    heap[at], alarm.due = alarm, due
  end
end

local function heal(guard)
  if guard.health < 100 then guard.health = guard.health + 1 end
  return guard.id % 56 + 8
end

local function fight(guard)
  guard.seed = (guard.seed * 75 + 74) % 65537
  guard.health = guard.health - guard.seed % 16
  if guard.health <= 0 then
    guard.health = 100
    guard.deaths = guard.deaths + 1
  end
  return guard.seed % 128 + 1
end

function work.timers(n)
  local guards, delays, repeats, sum = {}, {}, {}, 0
  for i = 0, 4999 do
    local guard = { id = i, seed = i, health = 100, deaths = 0 }
    guards[i + 1] = guard
    schedule(repeats, { due = i % 56 + 8, call = heal, guard = guard })
    schedule(delays, { due = i % 128 + 1, call = fight, guard = guard })
  end
  for now = 1, n * 64 - 1 do
    run_due(delays, now)
    run_due(repeats, now - 1) -- A timer fires once its time has passed
  end
  for _, guard in ipairs(guards) do sum = (sum * 31 + guard.health + guard.deaths) % 1000003 end
  return sum
end

local name, n = ...
print(string.format("Result=%d", work[name](tonumber(n))))

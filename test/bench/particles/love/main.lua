-- LÖVE's side of ../../particles.c, with the numbers of its effects. Each line of the pipe that the
-- argument names is "still STEPS" or "respawning STEPS". The answer is a line on standard output:
-- the processor's seconds for those steps, and the particles alive.

local function system(room, shortest_life, longest_life)
    local s = love.graphics.newParticleSystem(love.graphics.newCanvas(8, 8), room)
    s:setParticleLifetime(shortest_life, longest_life)
    s:setEmissionArea("uniform", 300, 150)
    s:setSpeed(20, 60)
    s:setSpread(2 * math.pi)
    s:setLinearAcceleration(0, 20)
    s:setRadialAcceleration(-30, -10)
    s:setTangentialAcceleration(5, 15)
    s:setSizes(0.5, 1, 0.25)
    s:setColors(1, 0.8, 0.3, 1, 1, 0.3, 0.1, 0.8, 0.2, 0.1, 1, 0)
    return s
end

function love.run()
    local systems = {still = system(100000, 100, 100), respawning = system(110000, 2.125, 4.125)}
    systems.still:emit(100000)
    systems.respawning:setEmissionRate(32000)
    for line in io.lines(love.arg.parseGameArguments(arg)[1]) do
        local name, steps = line:match("(%a+) (%d+)")
        local s, start = systems[name], os.clock()
        for _ = 1, tonumber(steps) do
            s:update(1 / 60)
        end
        print(string.format("%.6f %d", os.clock() - start, s:getCount()))
        io.stdout:flush()
    end
    return function() return 0 end
end

import asyncio

log = []


async def work(name, rounds):
    for turn in range(rounds):
        await asyncio.sleep(0)
        log.append((name, turn))
    return name


async def count():
    yield 1
    yield 2


async def main():
    first = await work("a", 1)
    others = await asyncio.gather(work("b", 2), work("c", 1))
    async for n in count():
        log.append(n)
    print(first, others, log)


asyncio.run(main())

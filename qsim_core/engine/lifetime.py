"""How transactions come into the model and go out of it."""

from math import inf, isnan

from . import log
from .future import schedule
from .kernel import cold_kernel, kernel
from .log import note
from .state import BAD_TIME, NO_INPUT, NOBODY, Block, Machine
from .supplies import draw, fail, new_transaction, recycle


@kernel
def stop(m: Machine) -> None:
    """End the run once the present event is over."""
    m.stopped, m.horizon = True, -inf


@kernel
def _schedule_arrival(m: Machine, block: int) -> None:
    entity = m.blocks[block].entity
    generator = m.generators[entity]
    if generator.left == 0:
        return
    interval = 0.0
    if generator.left_in_batch > 0:
        generator.left_in_batch -= 1
    else:
        interval = draw(m, generator.input)
        size = 1.0 if generator.batch_input == NO_INPUT else draw(m, generator.batch_input)
        if not (interval >= 0.0 and size >= 1.0):
            generator.left = 0
            if not isnan(interval + size):
                fail(m, BAD_TIME, generator.input, NOBODY, interval)
            return
        generator.left_in_batch = int(size) - 1
        if m.tracing:
            note(m, log.INTERVAL_DRAWN, NOBODY, entity, interval)
    generator.left -= 1
    index = new_transaction(m)
    transaction = m.transactions[index]
    transaction.block, transaction.source, transaction.units = block, entity, 1
    transaction.priority, transaction.input = generator.priority, generator.first_service_input
    schedule(m, index, interval, generator.rank)


@cold_kernel
def prime(m: Machine, block: Block, index: int) -> bool:
    """Schedule the first arrival of the GENERATE block that comes next."""
    recycle(m, index)
    _schedule_arrival(m, block.next)
    return False


@kernel
def arrive(m: Machine, index: int) -> None:
    transaction = m.transactions[index]
    m.born += 1
    m.inside += 1
    m.arrived += 1
    m.generators[transaction.source].arrived += 1
    transaction.number, transaction.born = m.born, m.clock
    if m.arrived == m.stop_arrived and not m.warming_up:
        stop(m)
    if m.tracing:
        note(m, log.ARRIVED, index, transaction.source, 0.0)


@kernel
def generate(m: Machine, block: Block, index: int) -> bool:
    """A transaction arrives, and schedules its successor."""
    transaction = m.transactions[index]
    arrive(m, index)
    _schedule_arrival(m, transaction.block)
    transaction.block = block.next
    return True


@kernel
def terminate(m: Machine, index: int) -> bool:
    """A served transaction leaves the model."""
    transaction = m.transactions[index]
    generator = m.generators[transaction.source]
    generator.served += 1
    generator.time_in_system += m.clock - transaction.born
    m.inside -= 1
    m.served += 1
    if m.served == m.stop_served and not m.warming_up:
        stop(m)
    if m.tracing:
        note(m, log.DEPARTED, index, transaction.source, m.clock - transaction.born)
    recycle(m, index)
    return False


@kernel
def lose(m: Machine, index: int, cause: int) -> bool:
    """A transaction leaves the model unserved."""
    source = m.transactions[index].source
    m.generators[source].lost += 1
    m.inside -= 1
    if m.tracing:
        note(m, log.LOST, index, source, cause)
    recycle(m, index)
    return False

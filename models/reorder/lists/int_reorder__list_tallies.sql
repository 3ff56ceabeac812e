{{ list_tallies(ref('int_reorder__lists'), ref('int_reorder__bought')) }}

{{ list_tallies(ref('int_purchase__lists'), ref('int_purchase__bought')) }}

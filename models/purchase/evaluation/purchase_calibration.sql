{{ calibration('purchase', ref('int_purchase__scored')) }}
